/** How a turn ended, when that was not with a whole answer: the words for it, and the button that fits. */

import { type ReactNode, useEffect, useState } from 'react';
import type { Failure, Message, RetryData, Turn } from '../../client/wire.generated';
import type { Translator } from '../../host';
import { useCapabilities, usePanel, usePerPanel, useProfile, useProfiles } from '../../state';
import { conversationsOf } from '../../state/conversations';
import { Button, formatTime, Menu, MenuItem, Notice, ProfileItem } from '../../ui';
import { useStartTurn } from './shown';

interface EndingProps {
  turn: Turn;
  row: { question: Message | undefined; messages: Message[] };
  /** Only the branch's last reply has buttons. */
  actionable: boolean;
}

export function Ending({ turn, row: { question, messages }, actionable }: EndingProps) {
  const { trans, draft } = usePanel();
  const wrote = messages.length > 0;
  const startTurn = useStartTurn();
  const { compact } = usePerPanel(conversationsOf);
  const retry = () => startTurn({ regenerate: true, message_id: turn.message_id });
  const retryButton = <Button onClick={retry}>{trans.__('Retry')}</Button>;
  const continueButton = (
    <Button onClick={() => startTurn({ text: trans.__('Continue') })}>{trans.__('Continue')}</Button>
  );
  const editButton = question && (
    <Button onClick={() => draft.beginEdit(question)}>{trans.__('Edit the message')}</Button>
  );

  function remedy({ kind, retry_at }: Failure): ReactNode {
    switch (kind) {
      case 'auth':
        return <EditProfile turn={turn} />;
      case 'quota':
        return <SwitchProfile onSwitched={retry} />;
      case 'rate_limit':
        return <TimedRetry at={retry_at ?? 0} onClick={retry} />;
      case 'context_overflow':
        // Before a first message there is nothing to fold.
        return question?.parent_id === null ? (
          editButton
        ) : (
          <Button onClick={() => compact(turn.conversation_id).then(retry)}>{trans.__('Compact and retry')}</Button>
        );
      case 'content_filter':
        return editButton;
      case 'step_limit':
        return continueButton;
      default:
        return retryButton;
    }
  }

  const remark = (words: string, ...buttons: ReactNode[]) => (
    <div className="hc-buttons hc-ending" role="status">
      <span className="hc-dim">{words}</span>
      {actionable && buttons[0]}
      {actionable && buttons[1]}
    </div>
  );
  if (turn.error && turn.status === 'failed') {
    return (
      <Notice kind={turn.error.kind === 'step_limit' ? 'info' : 'error'} actions={actionable && remedy(turn.error)}>
        <strong>{headline(turn.error.kind, trans)}</strong>
        <div>{turn.error.message}</div>
      </Notice>
    );
  }
  if (turn.status === 'stopped' || turn.status === 'interrupted') {
    const interrupted = trans.__('Interrupted: the server went down during this reply.');
    return remark(turn.status === 'stopped' ? trans.__('Stopped') : interrupted, retryButton, wrote && continueButton);
  }
  switch (turn.finish) {
    case 'length':
      return remark(trans.__('Cut short by the length limit.'), continueButton);
    case 'pause':
    case 'cut_off':
      return remark(trans.__('The model stopped before it had finished.'), continueButton);
    case 'content_filter':
      return remark(trans.__('Cut short by the provider’s content filter.'), editButton);
  }
}

/** A passing failure that the server is waiting out. */
export function RetryNotice({ retry }: { retry: RetryData }) {
  const { trans } = usePanel();
  const seconds = useSecondsUntil(retry.retry_at);
  return (
    <Notice kind="warning">
      <strong>{headline(retry.kind, trans)}</strong>
      <div>{retry.message}</div>
      <div aria-live="off">{seconds ? trans.__('Trying again in %1 s…', seconds) : trans.__('Trying again…')}</div>
    </Notice>
  );
}

function headline(kind: Failure['kind'], trans: Translator): string {
  const headlines: Record<Failure['kind'], string> = {
    auth: trans.__('The key was not accepted'),
    quota: trans.__('This profile is out of credit'),
    rate_limit: trans.__('Too many requests'),
    context_overflow: trans.__('Too long for this model'),
    content_filter: trans.__('Blocked by the provider’s content filter'),
    network: trans.__('The connection to the model failed'),
    provider: trans.__('The provider reported an error'),
    step_limit: trans.__('Paused at the limit for one turn'),
    server: trans.__('The chat server had a problem')
  };
  return headlines[kind] ?? headlines.provider;
}

function EditProfile({ turn }: { turn: Turn }) {
  const { trans, navigation } = usePanel();
  const own = useProfile()?.id;
  const id = turn.steps.at(-1)?.profile_id ?? own;
  return <Button onClick={() => navigation.show('profiles', id ? { id } : {})}>{trans.__('Edit the profile')}</Button>;
}

function SwitchProfile({ onSwitched }: { onSwitched(): unknown }) {
  const { trans, chat, navigation } = usePanel();
  const current = useProfile();
  const mayAdd = useCapabilities()?.allow_personal_profiles;
  const others = useProfiles()?.filter(({ id }) => id !== current?.id);
  return (
    <Menu label={trans.__('Switch profile')} face={trans.__('Switch profile')} className="hc-button-plain">
      {others?.map(one => (
        <ProfileItem key={one.id} profile={one} onClick={() => chat.update({ profile_id: one.id }).then(onSwitched)} />
      ))}
      <MenuItem
        label={trans.__('Add a profile…')}
        icon="add"
        disabled={!mayAdd}
        onClick={() => navigation.show('profiles', { add: true })}
      />
    </Menu>
  );
}

function TimedRetry({ at, onClick }: { at: number; onClick(): unknown }) {
  const { trans } = usePanel();
  const seconds = useSecondsUntil(at);
  const waiting = seconds > 600 ? trans.__('Retry after %1', formatTime(at)) : trans.__('Retry in %1 s', seconds);
  return (
    <Button aria-live="off" disabled={seconds > 0} onClick={onClick}>
      {seconds ? waiting : trans.__('Retry')}
    </Button>
  );
}

function useSecondsUntil(time: number): number {
  const [, setTicks] = useState(0);
  const seconds = Math.max(0, Math.ceil(time - Date.now() / 1000));
  const waiting = seconds > 0;
  useEffect(() => {
    const timer = waiting ? setInterval(() => setTicks(ticks => ticks + 1), 500) : undefined;
    return () => clearInterval(timer);
  }, [waiting]);
  return seconds;
}
