/** Where older messages were folded into a summary, and what the summary says. */

import type { Checkpoint } from '../../client/wire.generated';
import { usePanel } from '../../state';
import { Fold, formatCount } from '../../ui';
import { Markdown } from '../markdown/Markdown';

/** Above the history. */
export function Summary({ checkpoint }: { checkpoint: Checkpoint }) {
  const { trans } = usePanel();
  return (
    <Fold className="hc-checkpoint" icon="compact" summary={trans.__('Summary of earlier messages')}>
      <Markdown text={checkpoint.summary} />
    </Fold>
  );
}

/** After the last message that was folded. */
export function CheckpointMarker({ checkpoint: { messages, tokens, summary } }: { checkpoint: Checkpoint }) {
  const { trans } = usePanel();
  const words = trans._n(
    '%1 message folded (%2 tokens)',
    '%1 messages folded (%2 tokens)',
    messages,
    formatCount(tokens)
  );
  return (
    <Fold className="hc-checkpoint hc-fold-wide hc-checkpoint-marker" icon="compact" summary={words}>
      <div className="hc-hint">
        {trans.__('The model reads this summary in place of the messages above, which are all kept.')}
      </div>
      <Markdown text={summary} />
    </Fold>
  );
}
