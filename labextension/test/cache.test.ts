import { beforeEach, expect, test } from 'vitest';
import type { Cache } from '../src/state/cache';
import { Entry } from '../src/state/entry';
import { noAnswer, pass, refusal, server } from './server';

let cache: Cache;
let text: string;

beforeEach(async () => {
  text = 'old';
  server.routes['GET memory'] = () => ({ text });
  ({ cache } = await server.panel({}));
});

async function follow<E extends { follow(): unknown }>(entry: E): Promise<E> {
  entry.follow();
  await pass();
  return entry;
}

test('followers share one fetch, and nothing is fetched once they have left', async () => {
  const stops = [cache.entry('GET memory').follow(), cache.entry('GET memory').follow()];
  await pass();
  expect(cache.entry('GET memory').state.data).toEqual({ text: 'old' });
  stops.forEach(stop => stop());
  await server.changed('memory');
  expect(server.asked).toHaveLength(1);
  expect(cache.entry('GET memory').state.data).toBeUndefined();
});

test('only its own notices and a reconnect make an answer stale', async () => {
  const entry = await follow(cache.entry('GET memory'));
  text = 'new';
  await server.changed('profiles');
  expect(entry.state.data?.text).toBe('old');
  await server.changed('memory');
  expect(entry.state.data?.text).toBe('new');
  text = 'missed';
  server.connect();
  await pass();
  expect(entry.state.data?.text).toBe('missed');
});

test('a notice about one conversation leaves another alone, even if one id holds the other', async () => {
  server.routes['GET conversations/ab/context'] = () => ({});
  await follow(cache.entry('GET conversations/{conversation_id}/context', { conversation_id: 'ab' }));
  await server.changed('conversation', 'a');
  expect(server.asked).toHaveLength(1);
  await server.changed('conversation', 'ab');
  await server.changed('instructions');
  expect(server.asked).toHaveLength(3);
});

test('a slow answer does not replace a newer one', async () => {
  const release = server.hold('GET memory');
  const entry = await follow(cache.entry('GET memory'));
  text = 'new';
  await server.changed('memory');
  await release();
  expect(entry.state.data?.text).toBe('new');
});

test('a failure shows beside the last answer, and is tried again at growing intervals until it mends', async () => {
  const entry = await follow(cache.entry('GET memory'));
  server.routes['GET memory'] = noAnswer;
  await server.changed('memory');
  expect(entry.state).toMatchObject({ data: { text: 'old' }, error: 'Unreachable' });
  await pass(1000 + 2000 + 3999);
  expect(server.asked).toHaveLength(4);
  server.routes['GET memory'] = () => ({ text: 'new' });
  await pass(1);
  expect(entry.state).toEqual({ data: { text: 'new' } });
});

test('a refusal is not tried again, nor is what nobody follows, nor what is asked once', async () => {
  server.routes['GET tags'] = () => refusal(403, 'Not for you');
  server.routes['GET memory'] = server.routes['POST profiles/models'] = () => refusal(503, 'Away');
  await follow(cache.entry('GET tags'));
  await follow(new Entry(() => server.host.api.call('POST profiles/models', { body: { id: 'p' } })));
  const stop = cache.entry('GET memory').follow();
  await pass();
  stop();
  await pass(10_000);
  expect(server.asked).toHaveLength(3);
});

test('a list is read again from the top, as far as it was shown, and holds each item once', async () => {
  const pages: Record<string, object> = {
    top: { items: [{ id: '1' }, { id: '2' }], next_cursor: 'on' },
    on: { items: [{ id: '2' }, { id: '3' }], next_cursor: null }
  };
  server.routes['GET conversations'] = ({ query }) => pages[query.cursor ?? 'top'];
  const list = await follow(cache.list('GET conversations', { tag: 'work' }));
  expect(list.state.data).toEqual({ items: [{ id: '1' }, { id: '2' }], hasMore: true });
  await list.showMore();
  expect(list.state.data).toEqual({ items: [{ id: '1' }, { id: '2' }, { id: '3' }], hasMore: false });
  pages.top = { items: [{ id: '4' }], next_cursor: 'on' };
  await server.changed('conversation', '4');
  expect(list.state.data?.items.map(({ id }) => id)).toEqual(['4', '2', '3']);
  expect(server.asked.map(({ query }) => query.tag)).toEqual(Array(5).fill('work'));
});
