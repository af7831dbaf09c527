import { expect, test } from 'vitest';
import type { CellChange } from '../src/client/wire.generated';
import { summaryOf } from '../src/features/review/words';
import type { Translator } from '../src/host';

const filled = (text: string, ...args: unknown[]) => text.replace(/%(\d)/g, (_, at) => String(args[at - 1]));
const trans: Translator = { __: filled, _n: (one, many, n) => filled(n === 1 ? one : many, n) };

const summary = (...changes: [string, string | null, string | null][]) =>
  summaryOf(
    trans,
    changes.map(([cell_id, before, after]) => ({ path: 'a.ipynb', cell_id, before, after }) as CellChange)
  );

test('a summary names the cells once, with its first number', () => {
  expect(summary(['a', '1', null], ['b', '1', null], ['c', '', ''])).toBe('2 cells deleted, 1 moved');
  expect(summary(['a', '', '1'], ['b', null, ''])).toBe('1 cell added, 1 edited');
});

test('a cell that two turns of a reply have changed counts once', () => {
  expect(summary(['a', null, '1'], ['b', '1', '2'], ['a', '1', '2'], ['b', '2', '3'])).toBe('1 cell added, 1 edited');
});
