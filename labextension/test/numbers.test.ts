import { expect, test } from 'vitest';
import { readCount, readPrice } from '../src/ui/numbers';

test.each([
  ['8k', 8192],
  ['8 K tokens', 8192],
  ['8.1k', 8100],
  ['8.192k', 8192],
  ['32k', 32_000],
  ['128K', 128_000],
  ['32.768k', 32_768],
  ['1,000k', 1_000_000],
  ['1M', 1_000_000],
  ['0,5m', 500_000],
  ['0,128M', 128_000],
  ['32,768', 32_768],
  ['32 768', 32_768],
  ['32.768', 32_768],
  ['1,28,000', 128_000],
  ['３２７６８', 32_768],
  ['4k', 4000],
  [' ', null],
  ['k', NaN],
  ['1.5', NaN],
  ['-8k', NaN],
  ['tokens', NaN]
])('a window of “%s” is %s', (text, count) => expect(readCount(text, 8192)).toBe(count));

test.each([
  ['$0.15', 0.15],
  ['0,15 $', 0.15],
  ['US$2.50', 2.5],
  ['0.15 USD', 0.15],
  ['$3 / MTok', 3],
  ['$2.50 / 1M tokens', 2.5],
  ['1,200.50', 1200.5],
  ['', null],
  ['$', NaN],
  ['$0.002 / 1K tokens', NaN],
  ['€3', NaN]
])('a price of “%s” is %s', (text, price) => expect(readPrice(text)).toBe(price));
