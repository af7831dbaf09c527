import { expect, test } from 'vitest';
import { message, noAnswer, page, pass, server } from './server';

test('screens stack, each once, and a move clears the notice', async () => {
  const { navigation, notices } = await server.panel();
  const names = () => navigation.state.screens.map(({ name }) => name);
  ['list', 'archives', 'list'].forEach(name => navigation.show(name));
  expect(names()).toEqual(['archives', 'list']);
  notices.show('Saved');
  navigation.back();
  expect([names(), notices.state.notice]).toEqual([['archives'], null]);
  await navigation.open('b');
  expect(names()).toEqual([]);
});

test('only a panel with a name reopens its last conversation', async () => {
  await (await server.panel({ name: 'sidebar' })).navigation.open('b');
  expect((await server.panel({ name: 'sidebar' })).chat.id).toBe('b');
  expect((await server.panel({})).chat.id).toBeNull();
});

test('a conversation that was deleted elsewhere gives way to a new chat', async () => {
  const { chat } = await server.panel({ name: 'sidebar', conversationId: 'a' });
  delete server.routes['GET conversations/a'];
  await server.changed('conversation', 'a');
  expect(chat.state).toMatchObject({ id: null, conversation: undefined, error: undefined });
  expect((await server.panel({ name: 'sidebar' })).chat.id).toBeNull();
});

test('a conversation that cannot be fetched stays open, with the reason', async () => {
  server.routes['GET conversations/a'] = noAnswer;
  expect((await server.panel()).chat.state).toMatchObject({ id: 'a', error: 'Unreachable' });
});

test('a late answer for the conversation that was left does not show', async () => {
  const release = server.hold('GET conversations/a');
  const { chat, navigation } = await server.panel();
  await navigation.open('b');
  await release();
  expect(chat.state.conversation?.id).toBe('b');
});

test('the branch changes only for a message that is not on it', async () => {
  const [here, there] = ['here', 'there'].map(id => page('a', { messages: [message(id, 'user', id)] }));
  server.pages.a = here;
  server.routes['PUT conversations/a/branch'] = () => (server.pages.a = there);
  const { chat, navigation } = await server.panel();
  await navigation.open('a', 'here');
  expect(server.requests('PUT conversations/a/branch')).toEqual([]);
  await navigation.open('a', 'there');
  expect(chat.state).toMatchObject({ conversation: there, target: { messageId: 'there' } });
});

test('a second question declines the first', async () => {
  const { dialogs } = await server.panel();
  const answers = [
    dialogs.confirm({ title: 'Delete?', action: 'Delete' }),
    dialogs.confirm({ title: 'Archive?', action: 'OK' })
  ];
  await pass();
  dialogs.state.question!.answer({ always: false });
  expect(await Promise.all(answers)).toEqual([false, true]);
  expect(dialogs.state.question).toBeNull();
});
