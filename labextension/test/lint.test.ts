import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function complaints(filePath: string, code: string): Promise<string[]> {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${filePath}` });
  return messages.filter(({ ruleId }) => !ruleId || ruleId.startsWith('no-restricted')).map(({ message }) => message);
}

test.for([
  ['views/View.tsx', "import { Api } from '../client/api'", 'makes no request'],
  ['features/notes/View.tsx', "import { ChatSocket } from '../../client/socket'", 'makes no request'],
  ['features/notes/View.tsx', "import { useCached } from '../../state/fetching'", 'makes no request'],
  ['features/notes/View.tsx', 'usePerPanel(({ api }) => api)', 'makes no request'],
  ['ui/View.tsx', 'usePerPanel(panel => panel.socket)', 'makes no request'],
  ['views/View.tsx', "fetch('api')", 'through client/'],
  ['views/View.tsx', "window.fetch('api')", 'through client/'],
  ['state/notes.ts', "new WebSocket('socket')", 'through client/'],
  ['views/View.tsx', 'const panel = usePanel()', 'the parts that you use'],
  ['features/notes/notes.ts', "import { features } from '..'", 'list of features'],
  ['features/notes/View.tsx', "import { features } from '../index'", 'list of features'],
  ['features/notes/notes.ts', "import { mount } from '../../views/mount'", 'list of features'],
  ['state/notes.ts', "import { Widget } from '@lumino/widgets'", 'ask the Host']
])('%s may not say %s', { timeout: 60_000 }, async ([path, code, reason]) => {
  expect(await complaints(path, code)).toEqual([expect.stringContaining(reason)]);
});

test('a view may name the wire types, and a state module the client', { timeout: 60_000 }, async () => {
  expect(await complaints('views/View.tsx', "import type { Turn } from '../client/wire.generated'")).toEqual([]);
  expect(await complaints('features/notes/notes.ts', "import { statusOf } from '../../client/api'")).toEqual([]);
});
