/** What a running turn is waiting for. */

import type { ReactNode } from 'react';
import type { ProgressData, RetryData, Turn } from '../../client/wire.generated';
import { usePanel } from '../../state';
import type { LiveTurn } from '../../state/live';
import { Button, Notice, Spinner, useSecondsSince, useSecondsUntil, Wording } from '../../ui';
import { ApprovalCard } from './ApprovalCard';
import { describe } from './failures';
import { RetryButton } from './Ways';

/** `idle` shows while there is nothing to tell. */
export function Waiting({ live: { turn, progress, retry, silentSince }, idle }: { live: LiveTurn; idle?: ReactNode }) {
  if (turn.approval) {
    return <ApprovalCard turnId={turn.id} approval={turn.approval} />;
  }
  if (retry) {
    return <RetryNotice retry={retry} />;
  }
  if (silentSince) {
    return <SilenceNotice turn={turn} since={silentSince} />;
  }
  return progress ? <Progress {...progress} /> : idle;
}

function Progress({ message, output }: ProgressData) {
  const { trans } = usePanel();
  return (
    <>
      {output && (
        <pre className="hc-pre hc-live-output" tabIndex={0} role="group" aria-label={trans.__('Output so far')}>
          {output}
        </pre>
      )}
      <Working>{message}</Working>
    </>
  );
}

/** Stands where the row of icons will, and is as high. */
export function Working({ children }: { children?: string }) {
  return (
    <div className="hc-row hc-working hc-hint">
      <Spinner />
      {children}
    </div>
  );
}

/** A passing failure that the server is waiting out. */
function RetryNotice({ retry: { kind, message, retry_at } }: { retry: RetryData }) {
  const { trans } = usePanel();
  const seconds = useSecondsUntil(retry_at);
  return (
    <Notice kind="warning">
      <strong>{describe({ kind }, trans).heading}</strong>
      <div>
        <Wording text={message} />
      </div>
      <div aria-live="off">{seconds ? trans.__('Trying again in %1 s…', seconds) : trans.__('Trying again…')}</div>
    </Notice>
  );
}

function SilenceNotice({ turn, since }: { turn: Turn; since: number }) {
  const { trans, draft, sender, retries } = usePanel();
  const seconds = useSecondsSince(since);
  const stop = () => {
    draft.focus(); // the notice is about to go
    return sender.stop();
  };
  const actions = (
    <>
      <Button onClick={stop}>{trans.__('Stop')}</Button>
      <RetryButton onClick={() => retries.restart(turn)}>{trans.__('Retry')}</RetryButton>
    </>
  );
  return (
    <Notice kind="warning" actions={actions}>
      <strong>{trans.__('The model is silent')}</strong>
      <div role="timer" aria-live="off">
        {seconds < 60
          ? trans.__('Nothing has come for %1 s.', seconds)
          : trans.__('Nothing has come for %1 min %2 s.', Math.floor(seconds / 60), seconds % 60)}
      </div>
      <div>{trans.__('It may still be working, so you can also wait.')}</div>
    </Notice>
  );
}
