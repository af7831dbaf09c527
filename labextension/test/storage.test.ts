import { expect, test } from 'vitest';
import { Api } from '../src/client/api';
import { Login, SOLE } from '../src/client/login';
import { BrowserStorage, WITHHELD } from '../src/state/storage';
import { noAnswer, pass, refusal, server, stored } from './server';

/** Whom the browser's cookie names; null while the server is away. */
let cookie: string | null;

async function pageOf(person: string | null) {
  cookie = person;
  const login = new Login({
    ...server.host.api.connection,
    baseUrl: '/',
    fetch: async (_, { headers }) => {
      const other = (new Headers(headers).get('Hosted-Chat-Person') ?? cookie) !== cookie;
      return !cookie ? noAnswer() : other ? refusal(412, 'Another person') : Response.json({ person: cookie });
    }
  });
  const storage = new BrowserStorage('/', login);
  void login.known().then(() => storage.moveIn());
  await login.check();
  await pass();
  return { login, storage, api: new Api(login.guarded(), 'Unreachable') };
}

test('each person finds their own things again, and no others', async () => {
  const { storage } = await pageOf('ada');
  storage.remember('draft:new:', 'Of Ada');
  storage.list('consents').add('yes');
  for (const person of ['bob', SOLE, 'ada']) {
    const { storage } = await pageOf(person);
    const found = [storage.recall('draft:new:'), storage.list('consents').has('yes')];
    expect(found).toEqual(person === 'ada' ? ['Of Ada', true] : [null, false]);
  }
});

test('what was kept for nobody in particular stays for a sole user, and reaches no named one', async () => {
  stored.set('hosted-chat:/:draft:new:', 'Old').set(`hosted-chat:/:${WITHHELD}`, '["a.ipynb"]');
  stored.set('hosted-chat:/other/:draft:new:', 'Of another server');
  expect((await pageOf(SOLE)).storage.recall('draft:new:')).toBe('Old');
  const { storage } = await pageOf('bob');
  expect([storage.recall('draft:new:'), storage.list(WITHHELD).has('a.ipynb')]).toEqual([null, true]);
  expect([...stored.values()]).not.toContain('Old');
  expect([...stored.values()]).toContain('Of another server');
});

test('an open page stands back while another person is logged in', async () => {
  const { login, storage, api } = await pageOf('ada');
  storage.remember('draft:new:', 'Of Ada');
  cookie = 'bob';
  await expect(api.call('GET memory')).rejects.toThrow('Another person');
  storage.remember('draft:new:', 'Of Bob');
  expect([login.state.displaced, storage.recall('draft:new:')]).toEqual([true, null]);
  await pageOf('ada');
  storage.changedElsewhere({ key: 'hosted-chat-person:/' });
  await pass();
  expect([login.state.displaced, storage.recall('draft:new:')]).toEqual([false, 'Of Ada']);
});

test('a page that could not learn whose it is asks again, and its lists then fill', async () => {
  (await pageOf('ada')).storage.list('consents').add('yes');
  const consents = (await pageOf(null)).storage.list('consents');
  expect(consents.has('yes')).toBe(false);
  cookie = 'ada';
  await pass(2000);
  expect(consents.has('yes')).toBe(true);
});
