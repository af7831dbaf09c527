/** Tokens, cost and time in words. Every place that shows them takes them from here, so each marks the same. */

import type { Step, Usage } from '../../client/wire.generated';
import type { Translator } from '../../host';
import { formatCost, formatCount, formatDuration } from '../../ui';

/** What a request, a turn, a conversation and a day all have. */
export type Sum = Omit<Usage, 'cache_write_tokens'>;

export function usageOf({ usage }: Step): Sum {
  return { only_cost_estimated: false, ...usage, requests: 1, unreported: usage.cost === null ? 1 : 0 };
}

export function sumOf(sums: Sum[]): Sum {
  const total = (name: Exclude<keyof Sum, `${string}estimated`>) =>
    sums.reduce((all, one) => all + (one[name] ?? 0), 0);
  const estimated = sums.some(one => one.estimated);
  return {
    input_tokens: total('input_tokens'),
    output_tokens: total('output_tokens'),
    cached_tokens: total('cached_tokens'),
    cost: sums.some(({ cost }) => cost !== null) ? total('cost') : null,
    estimated,
    only_cost_estimated: estimated && !sums.some(countMark),
    requests: total('requests'),
    unreported: total('unreported')
  };
}

/** What stands before a count of tokens. */
export function countMark({ estimated, only_cost_estimated }: Sum): string {
  return estimated && !only_cost_estimated ? '~' : '';
}

export function knownCost({ cost, estimated }: Sum): string | false {
  return cost !== null && (estimated ? '~' : '') + formatCost(cost);
}

/** An unknown cost is never shown as zero. */
export function unknownCost({ cost, unreported }: Sum, trans: Translator): string | false {
  if (cost === null) {
    return unreported > 0 && trans.__('cost unknown');
  }
  return unreported > 0 && trans._n('cost unknown for %1 request', 'cost unknown for %1 requests', unreported);
}

export function explainEstimate(trans: Translator): string {
  return trans.__(
    '~ marks an estimate: the endpoint gave no count, or the profile has no price for cached tokens or searches.'
  );
}

export function countFacts(sum: Sum, trans: Translator): string[] {
  const mark = countMark(sum);
  return [
    trans.__('%1 in', mark + formatCount(sum.input_tokens)),
    trans.__('%1 out', mark + formatCount(sum.output_tokens))
  ];
}

/** A reply whose profile has no prices does not say so each time. */
export function tokenFacts(sum: Sum, trans: Translator): (string | false)[] {
  return [
    ...countFacts(sum, trans),
    sum.cached_tokens > 0 && trans.__('%1 cached', `${Math.round((100 * sum.cached_tokens) / sum.input_tokens)}%`),
    knownCost(sum),
    sum.cost !== null && unknownCost(sum, trans)
  ];
}

/** Nobody timed a request that ended in a crash. */
export function timeFacts(firstToken: number | null, duration: number, trans: Translator): (string | false)[] {
  return [
    firstToken !== null && trans.__('first token %1', formatDuration(firstToken)),
    duration > 0 && formatDuration(duration)
  ];
}
