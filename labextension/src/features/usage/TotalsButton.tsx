/** A conversation's totals in one line, which opens the whole account. */

import type { Conversation } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { countFacts, knownCost, unknownCost } from '../../views/transcript/figures';

export function TotalsButton({ totals }: { totals: Conversation['totals'] }) {
  const { trans, navigation } = usePanel();
  const figures = [
    ...countFacts(totals, trans),
    knownCost(totals),
    unknownCost(totals, trans),
    totals.searches && trans._n('%1 search', '%1 searches', totals.searches),
    totals.fetches && trans._n('%1 fetch', '%1 fetches', totals.fetches)
  ].filter(Boolean);
  const explanation = [
    trans.__('Tokens and cost of the whole conversation, summaries included.'),
    totals.estimated && trans.__('~ marks an estimate.')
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
