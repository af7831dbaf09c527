/** How a turn ended, when that was not with a whole answer: the words for it, and the button that fits. */

import type { ComponentProps, ReactNode } from 'react';
import type { Failure, Turn } from '../../client/wire.generated';
import type { Translator } from '../../host';
import { useCapabilities, usePanel, usePerPanel, useProfile, useProfiles, useStore } from '../../state';
import { conversationsOf } from '../../state/conversations';
import { endsInText, type ReplyRow } from '../../state/rows';
import { Button, formatTime, Menu, MenuItem, Notice, ProfileItem, useSecondsUntil } from '../../ui';

interface EndingProps {
  turn: Turn;
  row: ReplyRow;
  /** Only the latest ending has buttons. */
  actionable: boolean;
}

export function Ending({ turn, row: { question, messages }, actionable }: EndingProps) {
  const { trans, draft, retries } = usePanel();
  const { compact } = usePerPanel(conversationsOf);
  const retryButton = <RetryButton onClick={() => retries.retry(turn)}>{trans.__('Retry')}</RetryButton>;
  // The picker has no say over a turn that named its profile, and only Regenerate would be left to get away from it.
  const retryButtons = (
    <>
      {retryButton}
      {turn.profile_id && <SwitchProfile turn={turn} />}
    </>
  );
  const continueButton = <RetryButton onClick={() => retries.askForRest(turn)}>{trans.__('Continue')}</RetryButton>;
  const editButton = question && (
    <Button onClick={() => draft.beginEdit(question)}>{trans.__('Edit the message')}</Button>
  );

  function remedy({ kind, retry_at }: Failure): ReactNode {
    switch (kind) {
      case 'auth':
        return (
          <>
            <EditProfile turn={turn} />
            {retryButtons}
          </>
        );
      case 'quota':
        return retry_at ? (
          <TimedRetry turn={turn} at={retry_at} />
        ) : (
          <>
            <SwitchProfile turn={turn} />
            {retryButton}
          </>
        );
      case 'rate_limit':
        return (
          <>
            <TimedRetry turn={turn} at={retry_at ?? 0} />
            <SwitchProfile turn={turn} />
          </>
        );
      case 'context_overflow':
        // Before a first message there is nothing to fold.
        return (
          <>
            {question?.parent_id === null ? (
              editButton
            ) : (
              <RetryButton onClick={() => retries.retry(turn, { first: () => compact(turn.conversation_id) })}>
                {trans.__('Compact and retry')}
              </RetryButton>
            )}
            <SwitchProfile turn={turn} />
          </>
        );
      case 'content_filter':
        return editButton;
      case 'step_limit':
        return <RetryButton onClick={() => retries.retry(turn)}>{trans.__('Continue')}</RetryButton>;
      default:
        return retryButtons;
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
        <strong>{headline(turn.error, trans)}</strong>
        <div>{turn.error.message}</div>
      </Notice>
    );
  }
  if (turn.status === 'stopped' || turn.status === 'interrupted') {
    const interrupted = trans.__('Interrupted: the server went down during this reply.');
    return remark(
      turn.status === 'stopped' ? trans.__('Stopped') : interrupted,
      retryButtons,
      endsInText(messages) && continueButton
    );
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

/** Waits while another retry is being started. */
export function RetryButton({ disabled, ...rest }: ComponentProps<typeof Button>) {
  const { retries } = usePanel();
  return <Button disabled={useStore(retries).busy || disabled} {...rest} />;
}

export function headline({ kind, retry_at }: Pick<Failure, 'kind' | 'retry_at'>, trans: Translator): string {
  const headlines: Record<Failure['kind'], string> = {
    auth: trans.__('The key was not accepted'),
    // The server's own quota ends at a known time, and holds for every profile.
    quota: retry_at ? trans.__('Your quota is used up for now') : trans.__('This profile is out of credit'),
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
  const id = turn.steps.at(-1)?.profile_id ?? turn.profile_id ?? own;
  return <Button onClick={() => navigation.show('profiles', id ? { id } : {})}>{trans.__('Edit the profile')}</Button>;
}

function SwitchProfile({ turn }: { turn: Turn }) {
  const { trans, chat, navigation, retries } = usePanel();
  const { busy } = useStore(retries);
  const own = useProfile()?.id;
  const mayAdd = useCapabilities()?.allow_personal_profiles;
  const others = useProfiles()?.filter(({ id }) => id !== (turn.profile_id ?? own));
  const switchTo = (profile_id: string) =>
    retries.retry(turn, { profile_id, first: () => chat.update({ profile_id }) });
  return (
    <Menu
      label={trans.__('Switch profile')}
      face={trans.__('Switch profile')}
      className="hc-button-plain"
      disabled={busy}
    >
      {others?.map(one => (
        <ProfileItem key={one.id} profile={one} onClick={() => switchTo(one.id)} />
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

function TimedRetry({ turn, at }: { turn: Turn; at: number }) {
  const { trans, retries } = usePanel();
  const seconds = useSecondsUntil(at);
  const waiting = seconds > 600 ? trans.__('Retry after %1', formatTime(at)) : trans.__('Retry in %1 s', seconds);
  return (
    <RetryButton aria-live="off" disabled={seconds > 0} onClick={() => retries.retry(turn)}>
      {seconds ? waiting : trans.__('Retry')}
    </RetryButton>
  );
}
