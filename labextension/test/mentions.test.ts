import { expect, test } from 'vitest';
import { toldApart } from '../src/features/notebook/labels';
import { matching, typedAfterAt } from '../src/features/notebook/typed';
import type { Translator } from '../src/host';

const NAMES = ['My Data/', 'data base.csv', 'Cre\u0300me.txt', '销售 数据/', 'sales (old) [2].csv', 'icon @2x.png'];

const offered = (before: string) =>
  typedAfterAt(before).flatMap(typed =>
    matching(
      NAMES.map(name => ({ name })),
      typed
    ).map(({ name }) => name)
  );

test.each([
  ['@my d', ['My Data/']],
  ['Compare (@data', ['data base.csv', 'My Data/']],
  ['@crèm', ['Cre\u0300me.txt']],
  ['@creme', ['Cre\u0300me.txt']],
  ['请看@销售 数', ['销售 数据/']],
  ['@sales (old) [', ['sales (old) [2].csv']],
  ['@icon @2x.p', ['icon @2x.png', 'icon @2x.png']],
  ['Ask @ann about @data b', ['data base.csv']],
  ['@data is large', []],
  ['@a b', []],
  ['a @ data', []],
  ['ann@data', []],
  ['@data\nbase', []]
])('%j offers %j', (before, names) => expect(offered(before)).toEqual(names));

test('attachments of one name are told apart by their notebooks, or else by a number', () => {
  const trans = { __: (_: string, label: string, path: string) => `${label} in ${path}` } as Translator;
  const made = (key: string, label: string, notebook?: string) => ({
    key,
    label,
    notebook,
    context: { label, text: '' }
  });
  const [first, second] = [made('1', 'df', 'a.ipynb'), made('2', 'df', 'b.ipynb')];
  const labels = (...given: [(typeof first)[], (typeof first)[], boolean]) =>
    toldApart(trans, ...given).map(({ context }) => context?.label);
  expect(labels([first], [first], false)).toEqual(['df']);
  expect(labels([], [first], true)).toEqual(['df in a.ipynb']);
  expect(labels([first], [second], false)).toEqual(['df in a.ipynb', 'df in b.ipynb']);
  expect(labels([made('3', 'a.csv')], [made('4', 'a.csv')], false)).toEqual(['a.csv', 'a.csv (2)']);
});
