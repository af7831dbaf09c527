/** The line under the header: how full the context is, and what the conversation has cost. */

import type { Conversation } from '../../client/wire.generated';
import { useConversation, usePanel } from '../../state';
import { formatCount, IconButton, Spinner } from '../../ui';
import { TotalsButton } from '../usage/TotalsButton';
import { sizesOf, useCompaction, useContextReport } from './context';
import { ContextBar } from './ContextBar';

export function Strip() {
  const conversation = useConversation();
  return conversation && <ConversationStrip conversation={conversation} />;
}

function ConversationStrip({ conversation }: { conversation: Conversation }) {
  const { trans, navigation } = usePanel();
  const { report } = useContextReport(conversation.id, true);
  const { compact, compacting } = useCompaction(conversation);
  const share = report && `${report.estimated ? '~' : ''}${Math.ceil((100 * report.used) / report.budget)}%`;
  const fullness = report ? trans.__('%1 of %2', share, formatCount(report.budget)) : trans.__('Context');
  const parts = report ? sizesOf(report, trans).map(({ label, size }) => `${label}: ${size.toLocaleString()}`) : [];
  return (
    <div className="hc-context-strip">
      <div className="hc-context-gauge">
        <button
          type="button"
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
