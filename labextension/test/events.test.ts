import { beforeEach, expect, test, vi } from 'vitest';
import type { TurnEvent } from '../src/client/wire.generated';
import { NOTICE_MS } from '../src/state/page';
import { createPanel } from '../src/state/panel';
import { message, page, pass, refusal, server, turn } from './server';

const question = message('q', 'user', 'Hi');
const reply = message('r', 'assistant', 'Hello', { parent_id: 'q', turn_id: 't' });
const ended = turn('t', { status: 'completed' });
const delta = (id: number, text: string): TurnEvent => ({ id, event: 'delta', data: { text } });

beforeEach(() => {
  server.pages.a = page('a', { messages: [question], turns: [turn('t')], running_turn_id: 't' });
});

test('text grows as it streams, until a stored message takes its place', async () => {
  const { chat } = await server.panel();
  const { conversation } = chat.state;
  await server.emit('t', { id: 2, event: 'reasoning', data: { text: 'Hm' } }, delta(3, 'Hel'), delta(4, 'lo'));
  expect(chat.state.live?.parts).toEqual([{ type: 'reasoning', text: 'Hm' }, ...reply.parts]);
  expect(chat.state.conversation).toBe(conversation); // so a chunk draws nothing but the reply
  await server.emit('t', { id: 5, event: 'message', data: reply });
  expect(chat.state).toMatchObject({ conversation: { messages: [question, reply] }, live: { parts: [] } });
  expect(server.asked).toHaveLength(1);
});

test('an approval waits until its own call starts', async () => {
  const { chat } = await server.panel();
  const approval = { call_id: 'c', name: 'run', tool: 'shell/run', arguments: {} };
  await server.emit('t', { id: 2, event: 'approval', data: approval });
  await server.emit('t', { id: 3, event: 'tool_start', data: { call_id: 'another' } });
  expect(chat.state.live?.turn).toMatchObject({ status: 'waiting', approval });
  await server.emit('t', { id: 4, event: 'tool_start', data: { call_id: 'c' } });
  expect(chat.state.live?.turn).toMatchObject({ status: 'running', approval: null });
});

test('a fetch during the turn brings the title, and leaves the transcript to the events', async () => {
  const { chat } = await server.panel();
  await server.emit('t', delta(2, 'Hel'));
  server.pages.a = { ...server.pages.a, title: 'Greeting', messages: [question, reply] };
  await server.changed('conversation', 'a');
  expect(chat.state.conversation).toMatchObject({ title: 'Greeting', messages: [question] });
  expect(chat.state.live?.parts).toEqual([{ type: 'text', text: 'Hel' }]);
});

test('two panels on one conversation share its fetches and its watch', async () => {
  const first = await server.panel();
  await server.emit('t', delta(2, 'Hel'));
  const second = await server.panel();
  await first.navigation.open(null);
  await server.emit('t', delta(3, 'lo'));
  expect(second.chat.state.live?.parts).toEqual(reply.parts);
  expect(server.asked).toHaveLength(1);
  second.chat.close();
  expect(server.socket.sent.map(({ type }) => type)).toEqual(['watch', 'unwatch']);
});

test('whoever subscribes to a new panel hears of a conversation that was loaded already', async () => {
  await server.panel();
  const heard = vi.fn();
  createPanel(server.host, [], { conversationId: 'a' }).chat.subscribe(heard);
  await pass();
  expect(heard).toHaveBeenCalled();
});

test('a turn whose end is not announced is fetched all the same', async () => {
  const { chat } = await server.panel();
  server.pages.a = page('a', { messages: [question, reply], turns: [ended] });
  await server.emit('t', { id: 2, event: 'done', data: ended });
  await pass(NOTICE_MS);
  expect(chat.state).toMatchObject({ conversation: server.pages.a, live: null });
});

test('a refresh that fails at the end of a turn is told, keeps the reply, and mends by itself', async () => {
  const { chat } = await server.panel();
  server.routes['GET conversations/a'] = () => refusal(503, 'The database is locked');
  await server.emit('t', { id: 2, event: 'message', data: reply }, { id: 3, event: 'done', data: ended });
  await server.changed('conversation', 'a');
  await pass(NOTICE_MS);
  expect(chat.state).toMatchObject({ error: 'The database is locked', conversation: { messages: [question, reply] } });
  server.routes['GET conversations/a'] = () => page('a', { messages: [question, reply], turns: [ended] });
  await pass(2000);
  expect(chat.state).toMatchObject({ error: undefined, live: null });
  expect(chat.running).toBe(false);
});

test('older messages stay loaded while the branch continues them', async () => {
  let latest = page('a', { messages: [reply], has_more: true });
  server.routes['GET conversations/a'] = ({ query }) => (query.before ? page('a', { messages: [question] }) : latest);
  const { chat } = await server.panel();
  await chat.loadOlder(50);
  await server.changed('conversation', 'a');
  expect(chat.state.conversation).toMatchObject({ messages: [question, reply], has_more: false });
  latest = page('a', { messages: [message('x', 'user', 'Another branch', { parent_id: 'y' })], has_more: true });
  await server.changed('conversation', 'a');
  expect(chat.state.conversation).toEqual(latest);
});
