import { expect, expectTypeOf, test } from 'vitest';
import type { Api } from '../src/client/api';
import type { Turn } from '../src/client/wire.generated';
import { noAnswer, refusal, server } from './server';

test('parameters fill the path, and the rest that are not empty make the query', async () => {
  server.routes['GET archives/a%2Fb%3F'] = () => ({});
  await server.host.api.call('GET archives/{archive_id}', { archive_id: 'a/b?', limit: 0, before: null });
  expect(server.asked).toEqual([{ route: 'GET archives/a%2Fb%3F', query: { limit: '0' } }]);
});

test('a body goes as JSON, and a file as it is', async () => {
  const file = new Blob(['[]']);
  server.routes['PUT memory'] = server.routes['POST conversations/import'] = () => ({});
  await server.host.api.call('PUT memory', { body: { enabled: false } });
  await server.host.api.call('POST conversations/import', { file_name: 'a & b.json', body: file });
  expect(server.asked[0].body).toEqual({ enabled: false });
  expect(server.asked[1].body).toBe(file);
  expect(server.asked[1].query).toEqual({ file_name: 'a & b.json' });
});

test('an answer with no content is undefined', async () => {
  server.routes['DELETE shares/s'] = () => new Response(null, { status: 204 });
  expect(await server.host.api.call('DELETE shares/{share_id}', { share_id: 's' })).toBeUndefined();
});

test.each([
  ['a refusal', () => refusal(409, 'Busy'), 409, 'Busy'],
  ['a proxy’s page', () => new Response('<html>', { status: 502, statusText: 'Bad Gateway' }), 502, '502 Bad Gateway'],
  ['no answer', noAnswer, 0, 'Unreachable'],
  ['half an answer', () => new Response('{"items'), 0, 'Unreachable']
])('%s is thrown with its status', async (_, answer, status, message) => {
  server.routes['GET tags'] = answer;
  await expect(server.host.api.call('GET tags')).rejects.toMatchObject({ status, message });
});

/** Never called: `npm run typecheck` is its test. */
export function routesAreTyped(api: Api) {
  expectTypeOf(api.call('GET turns/{turn_id}', { turn_id: 't' })).toEqualTypeOf<Promise<Turn>>();
  // @ts-expect-error: no such route
  api.call('DELETE tags');
  // @ts-expect-error: the path is not filled
  api.call('GET turns/{turn_id}');
  // @ts-expect-error: no such query
  api.call('GET usage', { weeks: 1 });
  // @ts-expect-error: no such setting
  api.call('PATCH conversations/{conversation_id}', { conversation_id: 'a', body: { colour: 'red' } });
  // @ts-expect-error: no such vote
  api.call('PUT turns/{turn_id}/vote', { turn_id: 't', body: { vote: 'third' } });
  // @ts-expect-error: a file is no JSON
  api.call('GET conversations/{conversation_id}/export', { conversation_id: 'a' });
}
