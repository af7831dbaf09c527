/** The user's requests, summed for the chart and its tables. */

import type { Day } from '../../client/wire.generated';
import { useCached } from '../../state/fetching';
import { locale } from '../../ui';
import { type Sum, sumOf } from '../../views/transcript/figures';

export const DAYS = 30;
const COLOURS = 6;
const DAY_MS = 86_400_000;

export interface ModelSum extends Sum {
  model: string;
  colour: string;
}

export const useLedger = () => useCached('GET usage', { days: DAYS });

export const tokensOf = (sum: Sum): number => sum.input_tokens + sum.output_tokens;

/** The most used first. Those past the fifth share the last colour, which is grey. */
export function byModel(entries: Day[]): ModelSum[] {
  return [...new Set(entries.map(({ model }) => model))]
    .map(model => ({ model, ...sumOf(entries.filter(entry => entry.model === model)) }))
    .sort((one, other) => tokensOf(other) - tokensOf(one))
    .map((sum, rank) => ({ ...sum, colour: `var(--hc-series-${Math.min(rank + 1, COLOURS)})` }));
}

/** Every UTC day up to today, oldest first. The server's clock wins if it is ahead of the browser's. */
export function recentDays(entries: Day[]): string[] {
  const last = Math.max(Date.now(), ...entries.map(({ day }) => Date.parse(day)));
  return Array.from({ length: DAYS }, (_, at) => new Date(last - (DAYS - 1 - at) * DAY_MS).toISOString().slice(0, 10));
}

export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString(locale(), { month: 'short', day: 'numeric', timeZone: 'UTC' });
}
