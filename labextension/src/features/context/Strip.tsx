/** The line under the header: how full the context is, and what the conversation has cost. */

import type { Context } from '../../client/wire.generated';
import { useConversation, usePanel } from '../../state';
import { formatCount, IconButton, Spinner } from '../../ui';
import { TotalsButton } from '../usage/TotalsButton';
import { sizesOf, useCompaction, useContextReport } from './context';
import './context.css';

export function Strip() {
  const { trans, navigation } = usePanel();
  const conversation = useConversation();
  const { report } = useContextReport(conversation?.id, true);
  const { compact, compacting } = useCompaction();
  if (!conversation) {
    return null;
  }
  const share = report && `${report.estimated ? '~' : ''}${Math.ceil((100 * report.used) / report.budget)}%`;
  const fullness = report ? trans.__('%1 of %2', share, formatCount(report.budget)) : trans.__('Context');
  const parts = report ? sizesOf(report, trans).map(({ label, size }) => `${label}: ${size.toLocaleString()}`) : [];
  return (
    <div className="hc-context-strip">
      <div className="hc-context-gauge">
        <button
          type="button"
          className="hc-row"
          aria-label={trans.__('What the model sees: %1', fullness)}
          title={[trans.__('What the model sees, in tokens'), ...parts].join('\n')}
          onClick={() => navigation.show('context')}
        >
          <ContextBar report={report} />
          {compacting ? (
            <span className="hc-row">
              <Spinner /> {trans.__('Compacting…')}
            </span>
          ) : (
            fullness
          )}
        </button>
        <IconButton
          icon="compact"
          label={trans.__('Compact')}
          title={trans.__('Compact: fold older turns into a summary')}
          disabled={!!conversation.running_turn_id}
          onClick={compact}
        />
      </div>
      <TotalsButton totals={conversation.totals} />
    </div>
  );
}

/** How full the budget is, part by part. The text beside it says the same, so screen readers skip it. */
export function ContextBar({ report }: { report: Context | undefined }) {
  const { trans } = usePanel();
  const parts = report ? sizesOf(report, trans).filter(({ size }) => size > 0) : [];
  const widthOf = (size: number) => `${(100 * size) / report!.budget}%`;
  return (
    <span className="hc-meter hc-context-bar" aria-hidden="true">
      {parts.map(({ name, colour, size }) => (
        <span key={name} data-context-part={name} style={{ background: colour, width: widthOf(size) }} />
      ))}
    </span>
  );
}
