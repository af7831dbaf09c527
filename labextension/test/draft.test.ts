import { expect, test } from 'vitest';
import { Draft } from '../src/state/draft';
import { message, server, stored } from './server';

const secret = { key: 'env', label: '.env', context: { label: '.env', text: 'KEY=hush' } };

function draftOf(name: string): Draft {
  const draft = new Draft(server.host.storage);
  draft.switchTo(name);
  return draft;
}

test('each conversation keeps its own text and attachments', () => {
  const draft = draftOf('a');
  draft.setText('For a');
  draft.attach(secret);
  draft.switchTo('b');
  expect(draft.state).toMatchObject({ text: '', attachments: [] });
  draft.switchTo('a');
  expect(draft.state).toMatchObject({ text: 'For a', attachments: [secret], dropped: [] });
});

test('a reload keeps the text, and only the label of an attachment', () => {
  const draft = draftOf('a');
  draft.setText('Half a thought');
  draft.attach(secret);
  expect(draftOf('a').state).toMatchObject({ text: 'Half a thought', attachments: [], dropped: ['.env'] });
  expect(JSON.stringify([...stored])).not.toContain('hush');
});

test('what was being read lands in the draft that asked for it', () => {
  const draft = draftOf('a');
  const add = draft.attachLater();
  draft.switchTo('b');
  add(secret);
  expect(draft.state.attachments).toEqual([]);
  draft.switchTo('a');
  expect(draft.state.attachments).toEqual([secret]);
});

test('sending an edit brings back what was being written', () => {
  const draft = draftOf('a');
  draft.setText('Unsent');
  draft.beginEdit(message('m', 'user', 'Sent', { parent_id: 'p' }));
  expect(draft.state).toMatchObject({ text: 'Sent', edit: { parentId: 'p' } });
  draft.clearLater()();
  expect(draft.state).toMatchObject({ text: 'Unsent', edit: null });
});

test('a draft that the browser will not store can still be typed', () => {
  localStorage.setItem = () => {
    throw new Error('Quota exceeded');
  };
  const draft = draftOf('a');
  draft.setText('Long');
  expect(draft.state.text).toBe('Long');
});
