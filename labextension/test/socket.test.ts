import { expect, test } from 'vitest';
import type { TurnEvent } from '../src/client/wire.generated';
import { pass, server, turn } from './server';

const delta = (id: number): TurnEvent => ({ id, event: 'delta', data: { text: `${id}` } });

function watch(after = 0) {
  const ids: number[] = [];
  const stop = server.host.socket.watch('t', after, events => ids.push(...events.map(({ id }) => id)));
  return { ids, stop };
}

test('after a drop it resumes from the last event, and delivers each once', async () => {
  const { ids } = watch();
  server.connect();
  await server.emit('t', delta(1), delta(2));
  server.socket.onclose!();
  await pass(250);
  server.connect();
  expect(server.sockets.map(({ sent }) => sent)).toEqual([0, 2].map(after => [{ type: 'watch', turn_id: 't', after }]));
  await server.emit('t', delta(2), delta(3));
  expect(ids).toEqual([1, 2, 3]);
});

test('a second watcher catches up, and the last one to leave ends the watch', async () => {
  const first = watch();
  server.connect();
  await server.emit('t', delta(1), delta(2));
  const second = watch(1);
  expect(second.ids).toEqual([2]);
  first.stop();
  expect(server.socket.sent).toHaveLength(1);
  second.stop();
  expect(server.socket.sent.at(-1)).toEqual({ type: 'unwatch', turn_id: 't' });
});

test('the end is delivered whatever its id', async () => {
  const { ids } = watch(9);
  server.connect();
  await server.emit('t', { id: 4, event: 'done', data: turn('t') });
  expect(ids).toEqual([4]);
});

test('a connection that answers no ping is replaced', async () => {
  watch();
  server.connect();
  await pass(15_000);
  await server.tell({ type: 'pong' });
  await pass(29_000);
  expect(server.sockets).toHaveLength(1);
  await pass(1250);
  expect(server.sockets).toHaveLength(2);
});

test('a watch that failed is asked for again', async () => {
  watch();
  server.connect();
  await server.tell({ type: 'error', turn_id: 't', message: 'The database is away' });
  await pass(5000);
  expect(server.socket.sent.map(({ type }) => type)).toEqual(['watch', 'watch']);
});
