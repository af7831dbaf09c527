import { expect, test } from 'vitest';
import { noAnswer, page, refusal, server, turn } from './server';

const COMPACT = 'POST conversations/a/compact';

async function refused(answer: () => unknown) {
  server.routes[COMPACT] = answer;
  const { api, notices } = await server.panel();
  await notices.press(() => api.call('POST conversations/{conversation_id}/compact', { conversation_id: 'a' }));
  expect(notices.state.notice?.kind).toBe('error');
  return notices;
}

test('a refusal outlasts work in the background, and goes at the next button that works', async () => {
  const notices = await refused(() => refusal(400, 'No'));
  await notices.attempt(() => {});
  await server.changed('conversation', 'a');
  expect(notices.state.notice?.text).toBe('No');
  await notices.press(() => {});
  expect(notices.state.notice).toBeNull();
});

test('a refusal outlasts the start of a turn elsewhere, and goes at its end', async () => {
  const notices = await refused(() => refusal(409, 'Busy'));
  server.pages.a = page('a', { turns: [turn('t')], running_turn_id: 't' });
  await server.changed('conversation', 'a');
  expect(notices.state.notice?.text).toBe('Busy');
  server.pages.a = page('a', { turns: [turn('t', { status: 'completed' })] });
  await server.changed('conversation', 'a');
  expect(notices.state.notice).toBeNull();
});

test('the end of a turn takes away no notice that is about something else', async () => {
  const notices = await refused(() => refusal(413, 'Too large'));
  for (const id of ['t', 'u']) {
    server.pages.a = page('a', { turns: [turn(id, { status: 'completed' })] });
    await server.changed('conversation', 'a');
    expect(notices.state.notice?.text).toBe('Too large');
    notices.show('Too large', 'error');
  }
});

test('word of a server that cannot be reached goes when it is back', async () => {
  const notices = await refused(noAnswer);
  server.connect();
  expect(notices.state.notice).toBeNull();
});
