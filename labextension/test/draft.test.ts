import { expect, test } from 'vitest';
import type { Panel } from '../src/state/panel';
import { browserTab, message, page, pass, refusal, server, stored } from './server';

const attachment = (label: string, text: string) => ({ key: label, label, context: { label, text } });
const cell = attachment('Cell 1', 'df.head()');
const SIDEBAR = { name: 'sidebar' };
const IN_A = { ...SIDEBAR, conversationId: 'a' };
const labelsOf = (named: { label: string }[]) => named.map(({ label }) => label);

const sent = message('m', 'user', 'Sent', { parent_id: 'p' });
sent.parts.unshift(...['One', 'Two'].map(label => ({ type: 'context' as const, label, text: 'hush' })));

test('each conversation keeps its own text and attachments, also over a reload', async () => {
  const { draft, navigation } = await server.panel(IN_A);
  draft.setText('For a');
  draft.attach(cell);
  await navigation.open('b');
  expect(draft.state).toMatchObject({ text: '', attachments: [] });
  await navigation.open('a');
  for (const panel of [{ draft }, await server.panel(SIDEBAR)]) {
    expect(panel.draft.state).toMatchObject({ text: 'For a', attachments: [cell], dropped: [] });
  }
});

test('what is private or too large stays in memory, and is named after a reload', async () => {
  const tab = await browserTab();
  const { draft, navigation } = await tab.panel(IN_A);
  const all = [{ ...attachment('.env', 'KEY=hush'), private: true }, attachment('Big', 'x'.repeat(4_000_000)), cell];
  all.forEach(one => draft.attach(one));
  await navigation.open('b');
  await navigation.open('a');
  expect(draft.state.attachments).toEqual(all);
  const { attachments, dropped } = (await tab.panel(IN_A)).draft.state;
  expect([attachments, labelsOf(dropped)]).toEqual([[cell], ['.env', 'Big']]);
  expect(JSON.stringify([...stored, ...tab.items])).not.toContain('hush');
  expect(JSON.stringify([...stored])).not.toContain('df.head');
});

test('no two panels share a draft, in one browser tab or two', async () => {
  const [one, two] = [await browserTab(), await browserTab()];
  const places = [one, two].flatMap(tab =>
    [IN_A, { ...IN_A, name: 'tab', id: 'x' }, { ...IN_A, name: 'tab', id: 'y', view: 'arena' }].map(
      options => () => tab.panel(options)
    )
  );
  for (const [number, open] of places.entries()) {
    const { draft } = await open();
    expect(draft.state.text).toBe('');
    draft.setText(`Text ${number}`);
  }
  for (const [number, open] of places.entries()) {
    expect((await open()).draft.state.text).toBe(`Text ${number}`);
  }
});

test('a reload opens the conversation of its own browser tab', async () => {
  const [one, two] = [await browserTab(), await browserTab()];
  await one.panel(SIDEBAR);
  await (await two.panel(SIDEBAR)).navigation.open('b');
  expect([(await one.panel(SIDEBAR)).chat.id, (await two.panel(SIDEBAR)).chat.id]).toEqual([null, 'b']);
});

test('what a closed panel or browser tab leaves goes to the next, once', async () => {
  const first = await browserTab();
  const closed = await first.panel({ ...IN_A, name: 'tab', id: 'x' });
  closed.draft.setText('Left');
  closed.draft.attach(cell);
  closed.unsent.leave();
  expect((await first.panel({ ...IN_A, id: 'y', view: 'arena' })).draft.state.text).toBe('');
  expect((await first.panel(IN_A)).draft.state).toMatchObject({ text: 'Left', attachments: [cell] });
  first.close();
  const { text, dropped } = (await (await browserTab()).panel(IN_A)).draft.state;
  expect([text, labelsOf(dropped)]).toEqual(['Left', ['Cell 1']]);
  expect((await (await browserTab()).panel(IN_A)).draft.state.text).toBe('');
});

test('a draft that version 0.1 stored is there', async () => {
  server.host.storage.remember('draft:a', '"Old" text');
  expect((await server.panel(IN_A)).draft.state.text).toBe('"Old" text');
});

test('what was being read lands in the draft that asked for it', async () => {
  const { draft, navigation } = await server.panel(IN_A);
  const add = draft.attachLater();
  await navigation.open('b');
  add(cell);
  expect(draft.state.attachments).toEqual([]);
  await navigation.open('a');
  expect(draft.state.attachments).toEqual([cell]);
});

test('an edit outlives a reload and Escape, and sending it brings back what was being written', async () => {
  server.pages.a = page('a', { messages: [sent] });
  const before = (await server.panel(IN_A)).draft;
  before.setText('Unsent');
  before.beginEdit(sent);
  before.setText('Edited');
  before.detach('edit:0');
  expect(JSON.stringify([...stored])).not.toContain('hush');

  const { draft } = await server.panel(IN_A);
  const edited = { text: 'Edited', attachments: [{ label: 'Two' }], dropped: [], edit: { parentId: 'p' } };
  expect(draft.state).toMatchObject(edited);
  draft.leaveEdit();
  expect(draft.state).toMatchObject({ text: 'Unsent', edit: null });
  draft.beginEdit(sent);
  expect(draft.state).toMatchObject(edited);
  draft.clearLater()();
  expect((await server.panel(IN_A)).draft.state).toMatchObject({ text: 'Unsent', edit: null });
  expect(JSON.stringify([...stored])).not.toContain('Edited');
});

test.each([
  ({ draft }: Panel) => draft.forgetWith('a', Promise.resolve()),
  ({ draft }: Panel) => draft.forgetEdits('a', ['m'])
])('a begun edit goes with what it is a copy of', async forget => {
  const tab = await browserTab();
  const panel = await tab.panel(IN_A);
  panel.draft.beginEdit(sent);
  panel.draft.setText('hush, edited');
  await forget(panel);
  expect(JSON.stringify([...stored, ...tab.items])).not.toContain('hush');
});

test('the text for a conversation that goes moves to the new chat, unless it was deleted from this panel', async () => {
  const [deleting, other] = [await server.panel(IN_A), await server.panel({ ...IN_A, name: 'tab' })];
  [deleting, other].forEach(({ draft }) => draft.setText('Typed'));
  other.draft.attach(cell);
  await deleting.draft.forgetWith('a', Promise.resolve());
  delete server.routes['GET conversations/a'];
  await server.changed('conversation', 'a');
  expect([deleting.draft.state.text, other.draft.state.text]).toEqual(['', 'Typed']);
  expect(other.draft.state.attachments).toEqual([cell]);
  expect(other.notices.state.notice?.text).toContain('deleted or archived');
});

test('an edit that is a mere copy of its message is never stored', async () => {
  const tab = await browserTab();
  const { draft, navigation } = await tab.panel(IN_A);
  draft.setText('Unsent');
  draft.beginEdit(sent);
  expect(draft.state).toMatchObject({ text: 'Sent', attachments: [{ label: 'One' }, { label: 'Two' }] });
  expect(JSON.stringify([...stored, ...tab.items])).not.toMatch(/Sent|One/);
  await navigation.open('b');
  await navigation.open('a');
  expect(draft.state).toMatchObject({ text: 'Unsent', edit: null });
});

test('what is deleted elsewhere takes along what was typed for it, and nothing else', async () => {
  const { draft, navigation, unsent } = await server.panel(IN_A);
  const kept = () => new Set(JSON.stringify([...stored]).match(/For \w+/g));
  draft.setText('For a');
  draft.attach(cell);
  unsent.write('form:a:title', 'For title');
  for (const id of ['n', 'm']) {
    draft.beginEdit({ ...sent, id });
    draft.setText(`For ${id}`);
  }
  await navigation.open('b');
  draft.setText('For b');

  server.routes['GET conversations/a'] = ({ query }) => (query.before === 'm' ? refusal(404, 'Gone') : page('a'));
  await server.changed('deletion', 'a');
  expect(kept()).toEqual(new Set(['For a', 'For title', 'For n', 'For b']));
  await navigation.open('a');
  expect(draft.state).toMatchObject({ text: 'For a', attachments: [cell], edit: null });
  await navigation.open('b');

  server.routes['GET conversations/a'] = () => refusal(503, 'Away');
  await server.changed('deletion', 'a');
  expect(kept().size).toBe(4);
  delete server.routes['GET conversations/a'];
  await server.changed('deletion', 'a');
  expect(kept()).toEqual(new Set(['For b']));
  expect(unsent.topics('draft:a')).toEqual([]);
});

test('a duplicated browser tab takes nothing from the first', async () => {
  const first = await browserTab();
  const { draft, chat } = await first.panel(SIDEBAR);
  draft.setText('Of the first');
  await chat.update({ tool_approval: 'auto' });
  const copy = await (await browserTab(new Map(first.items))).panel(SIDEBAR);
  expect([copy.draft.state.text, copy.chat.settings.tool_approval]).toEqual(['', undefined]);
  copy.draft.setText('Of the copy');
  first.close();
  expect((await (await browserTab()).panel(SIDEBAR)).draft.state.text).toBe('Of the first');
});

function refuse(): never {
  throw new Error('Refused');
}

test.each([
  ['is full', () => (localStorage.setItem = refuse)],
  ['is full for this tab', (items: Map<string, string>) => (items.set = refuse)],
  ['is turned off', () => Object.defineProperty(globalThis, 'localStorage', { get: refuse, configurable: true })]
])('a draft can be typed while the storage %s, and says so', async (_, spoil) => {
  const items = new Map<string, string>();
  spoil(items);
  const { draft, navigation } = await (await browserTab(items)).panel(IN_A);
  draft.setText('Long');
  await navigation.open('b');
  await navigation.open('a');
  expect(draft.state).toMatchObject({ text: 'Long', unstored: true });
});

test('choices wait with a new chat, but leave to run tools unasked only outlives a reload', async () => {
  const chosen = { disabled_servers: ['lsm'], system_prompt: 'Mine', persona: { name: 'Tutor' } };
  const first = await browserTab();
  await (await first.panel(SIDEBAR)).chat.update({ ...chosen, tool_approval: 'auto' });
  expect((await first.panel(SIDEBAR)).chat.settings).toEqual({ ...chosen, tool_approval: 'auto' });
  expect((await first.panel({ name: 'tab', id: 'x' })).chat.settings).toEqual({});
  first.close();

  const { chat, navigation } = await (await browserTab()).panel(SIDEBAR);
  expect(chat.settings).toEqual(chosen);
  await chat.update({ tool_approval: 'auto' });
  await navigation.open('a');
  await navigation.open(null);
  expect(chat.settings).toEqual(chosen);
  await navigation.open(null);
  await pass();
  expect(chat.settings).toEqual({});
});
