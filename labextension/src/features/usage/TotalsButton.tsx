/** A conversation's totals in one line, which opens the whole account. */

import type { Conversation, Usage } from '../../client/wire.generated';
import type { Translator } from '../../host';
import { usePanel } from '../../state';
import { formatCost, formatCount } from '../../ui';
import { countMark } from '../../views/transcript/UsageLine';

export function TotalsButton({ totals }: { totals: Conversation['totals'] }) {
  const { trans, navigation } = usePanel();
  const about = countMark(totals);
  const figures = [
    trans.__('%1 in', about + formatCount(totals.input_tokens)),
    trans.__('%1 out', about + formatCount(totals.output_tokens)),
    describeCost(totals, trans),
    totals.searches && trans._n('%1 search', '%1 searches', totals.searches),
    totals.fetches && trans._n('%1 fetch', '%1 fetches', totals.fetches)
  ].filter(Boolean);
  const explanation = [
    trans.__('Tokens and cost of the whole conversation, summaries included.'),
    totals.estimated && trans.__('~ marks an estimate.'),
    totals.unreported && trans.__('Unreported requests have no known cost.')
  ].filter(Boolean);
  return (
    <button
      type="button"
      aria-label={trans.__('Totals: %1', figures.join(' · '))}
      title={explanation.join('\n')}
      onClick={() => navigation.show('usage')}
    >
      {/* Lines break between figures, never inside one. */}
      {figures.map(figure => String(figure).replaceAll(' ', '\u00a0')).join('\u00a0· ')}
    </button>
  );
}

type Costed = Pick<Usage, 'cost' | 'unreported' | 'estimated'>;

/** An unknown cost is never shown as zero. */
export function describeCost({ cost, unreported, estimated }: Costed, trans: Translator): string {
  const known = cost === null ? '' : `${estimated ? '~' : ''}${formatCost(cost)}`;
  return [known, unreported && trans.__('+%1 unreported', unreported)].filter(Boolean).join(' ');
}
