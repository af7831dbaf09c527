import { expect, test } from 'vitest';
import { spansOf, stretchesOf } from '../src/features/search/spans';

test.each([
  ['df.groupby(', 'df.groupby('],
  ['c:\\temp', 'C:\\Temp'],
  ['收', '收'],
  ['🙂', '🙂'],
  ['οδος', 'ΟΔΟΣ'],
  ['STRASSE', 'Straße'],
  ['straße', 'STRAẞE'],
  ['istanbul', 'İSTANBUL'],
  ['KIRMIZI', 'kırmızı'],
  ['file', 'ﬁle'],
  ['CAFE\u0301', 'café'],
  ['café', 'Cafe\u0301'],
  ['한', '한'.normalize('NFD')],
  ['join left', 'LEFT JOIN']
])('%s marks %s, also after letters that change their length', (search, written) => {
  const text = `ßß o\u0308😀7${written}7 ß`;
  expect(spansOf(text, search).map(span => text.slice(...span))).toEqual([written]);
  expect(stretchesOf(text, search).reduce((whole, piece) => whole + piece.text, '')).toBe(text);
});

test('accents count, and an empty search marks nothing', () => {
  expect([spansOf('Cafe\u0301', 'cafe'), spansOf('Some words', ' ')]).toEqual([[], []]);
});
