/** How a turn ended, when that was not with a whole answer: the words for it, and the ways on. */

import type { ReactNode } from 'react';
import type { Failure, Message, Turn } from '../../client/wire.generated';
import { usePanel, useProfile, useRunning } from '../../state';
import { endsInText } from '../../state/rows';
import { Notice, Wording } from '../../ui';
import { describe, type Way } from './failures';
import { RetryButton, SwitchProfile, Ways } from './Ways';

interface EndingProps {
  turn: Turn;
  /** Only the latest ending has buttons. */
  actionable: boolean;
}

export function Ending({ turn, messages, actionable }: EndingProps & { messages: Message[] }) {
  const { trans } = usePanel();
  const remark = (words: string, ...ways: Way[]) => (
    <Remark words={words}>{actionable && <Ways turn={turn} ways={ways} />}</Remark>
  );
  if (turn.error && turn.status === 'failed') {
    return <FailureNotice turn={turn} failure={turn.error} actionable={actionable} />;
  }
  if (turn.status === 'stopped' || turn.status === 'interrupted') {
    const words =
      turn.status === 'stopped'
        ? trans.__('Stopped')
        : trans.__('Interrupted: the server went down during this reply.');
    return endsInText(messages) ? remark(words, 'retry', 'askForRest') : remark(words, 'retry');
  }
  switch (turn.finish) {
    case 'length':
      return remark(trans.__('Cut short by the length limit.'), 'askForRest');
    case 'pause':
    case 'cut_off':
      return remark(trans.__('The model stopped before it had finished.'), 'askForRest');
    case 'content_filter':
      return remark(trans.__('Cut short by the provider’s content filter.'), 'editMessage');
  }
}

/** With a `side`, it stands in the arena, where the round has the Retry. */
export function FailureNotice({ turn, failure, side, actionable }: EndingProps & { failure: Failure; side?: number }) {
  const { trans } = usePanel();
  const { heading, ways } = describe(failure, trans);
  const fitting = side === undefined ? ways : ways.filter(way => way !== 'retry');
  return (
    <Notice
      kind={failure.kind === 'step_limit' ? 'info' : 'error'}
      actions={actionable && <Ways {...{ turn, failure, side }} ways={fitting} />}
    >
      <strong>{heading}</strong>
      <div>
        <Wording text={failure.message} />
      </div>
    </Notice>
  );
}

/** Under a branch's last question, if its replies were deleted or it was imported without one. */
export function Unanswered({ question }: { question: Message }) {
  const { trans, chat, retries } = usePanel();
  const profile = useProfile();
  const switchTo = (profile_id: string) =>
    retries.regenerate(question.id, { first: () => chat.update({ profile_id, model: null }) });
  return (
    !useRunning() && (
      <Remark words={trans.__('This message has no reply.')}>
        {profile ? (
          <RetryButton onClick={() => retries.regenerate(question.id)}>{trans.__('Answer')}</RetryButton>
        ) : (
          <SwitchProfile onPick={switchTo} />
        )}
      </Remark>
    )
  );
}

function Remark({ words, children }: { words: string; children: ReactNode }) {
  return (
    <div className="hc-buttons hc-ending" role="status">
      <span className="hc-dim">{words}</span>
      {children}
    </div>
  );
}
