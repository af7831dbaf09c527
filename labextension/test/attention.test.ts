import { beforeEach, expect, test } from 'vitest';
import type { Standing } from '../src/client/wire.generated';
import { Attention } from '../src/features/attention/attention';
import { pass, server, stored } from './server';

let turns: Standing[];
let attention: Attention;

const unseen = (of = attention) => of.state.unseen.map(({ id, status }) => `${id} ${status}`);

function become(id: string, status: Standing['status']) {
  const settled_event = (turns.find(one => one.id === id)?.settled_event ?? 0) + 1;
  turns = [...turns.filter(one => one.id !== id), { id, status, settled_event, conversation_id: 'a', title: 'A' }];
}

beforeEach(() => {
  turns = [];
  server.routes['GET turns/standings'] = ({ query }) => ({
    items: turns.filter(({ id, status }) => status === 'waiting' || query.ids?.split(',').includes(id))
  });
  attention = new Attention(server.host);
});

async function started(id: string) {
  become(id, 'running');
  attention.await(id);
  await pass();
}

test('a page that awaits nothing asks nothing', async () => {
  attention.resume();
  await pass();
  expect([server.asked, server.sockets]).toEqual([[], []]);
});

test('an end is news unless it was stopped, deleted, in sight or asked for by a program', async () => {
  for (const id of ['done', 'failed', 'stopped', 'deleted', 'watched']) {
    await started(id);
  }
  attention.look('watched');
  ['done', 'watched', 'program'].forEach(id => become(id, 'completed'));
  become('failed', 'failed');
  become('stopped', 'stopped');
  turns = turns.filter(({ id }) => id !== 'deleted');
  await server.changed('conversation', 'a');
  expect(unseen()).toEqual(['done completed', 'failed failed']);
  attention.look('a')();
  await server.changed('conversation', 'a');
  expect([unseen(), [...stored.keys()]]).toEqual([[], []]);
});

test('each wait is news once, whoever asked, until it is seen or answered', async () => {
  attention.follow();
  become('t', 'waiting');
  await server.changed('approval', 't');
  expect(unseen()).toEqual(['t waiting']);
  attention.look('a')();
  await server.changed('conversation', 'a');
  expect(unseen()).toEqual([]);
  become('t', 'waiting');
  await server.changed('approval', 't');
  expect(unseen()).toEqual(['t waiting']);
  become('t', 'running');
  await server.changed('approval', 't');
  expect(unseen()).toEqual([]);
});

test('what ended during a sleep is news on waking, and after a reload until it is seen', async () => {
  await started('t');
  server.connect();
  await pass();
  server.socket.onclose!();
  become('t', 'completed');
  await pass(250);
  server.connect();
  await pass();
  expect(unseen()).toEqual(['t completed']);

  const reloaded = new Attention(server.host);
  reloaded.resume();
  await pass();
  expect(unseen(reloaded)).toEqual(['t completed']);
  reloaded.look('a');
  expect([unseen(), unseen(reloaded)]).toEqual([[], []]);
});

test('a turn that has ended before it is awaited is news all the same', async () => {
  attention.follow();
  await pass();
  become('quick', 'completed');
  attention.await('quick');
  await pass();
  expect(unseen()).toEqual(['quick completed']);
});
