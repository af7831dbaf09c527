/** All that one turn wrote. The same elements show it while it streams and once it is stored, so nothing jumps. */

import { memo, type RefObject, useRef } from 'react';
import type { Turn } from '../../client/wire.generated';
import { usePanel, useProfiles, useRunning, useStore } from '../../state';
import type { LiveTurn } from '../../state/live';
import { type Part, partsOf, resultOf, type Row, textOf } from '../../state/rows';
import { CopyButton, Fold, IconButton, Menu, MenuDivider, Notice, ProfileItem, Slot, Spinner } from '../../ui';
import { Markdown } from '../markdown/Markdown';
import { ReadAloud } from '../speech';
import { Activity } from './Activity';
import { ApprovalCard } from './ApprovalCard';
import { DeleteMessageItem, Pager } from './branches';
import { Ending, RetryNotice } from './Ending';
import { useShownChat, useStartTurn } from './shown';
import { Sources } from './Sources';
import { StoredImage } from './StoredImage';
import { UsageLine } from './UsageLine';

type ReplyRow = Extract<Row, { kind: 'reply' }>;

export const Reply = memo(function Reply({ row, last }: { row: ReplyRow; last: boolean }) {
  const { trans } = usePanel();
  const shown = useShownChat();
  const live = useStore(shown, ({ live }) => (live && live.turn.id === row.turn?.id ? live : null));
  const body = useRef<HTMLDivElement>(null);
  const turn = live?.turn ?? row.turn;
  const steps = [...row.messages.map(message => message.parts), ...(live ? [live.parts] : [])];
  const parts = steps.flat();
  const texts = steps.map(textOf);
  return (
    <article
      className="hc-stack hc-message hc-reply"
      aria-label={trans.__('Reply')}
      aria-busy={!!live}
      data-turn={turn?.id}
      data-status={live && turn?.ended_at ? 'running' : turn?.status}
      data-messages={row.messages.map(({ id }) => id).join(' ')}
    >
      {turn && <TurnNotices turn={turn} folded={!last} />}
      <Activity parts={parts} live={live} />
      {!shown.archived && <ToolViews parts={parts} live={shown.watched.has(turn?.id ?? '')} />}
      <div className="hc-chips">
        {partsOf(parts, 'image').map((image, index) => (
          <StoredImage key={index} image={image} />
        ))}
      </div>
      <div ref={body} className="hc-stack hc-bubble">
        {texts.map(
          (text, index) => text.trim() && <Markdown key={index} text={text} streaming={index === row.messages.length} />
        )}
      </div>
      <Sources sources={partsOf(parts, 'source')} />
      {live ? (
        <Working live={live} />
      ) : (
        <>
          {turn && <Ending turn={turn} row={row} actionable={last && !shown.archived} />}
          <div className="hc-reply-foot" data-last={last}>
            <Actions row={row} text={texts.filter(Boolean).join('\n\n')} body={body} />
            {turn && <UsageLine turn={turn} messages={row.messages} />}
          </div>
        </>
      )}
    </article>
  );
});

/** A server that is down is named in every reply, so all but the last keep each notice to a line. */
export function TurnNotices({ turn, folded }: { turn: Turn; folded?: boolean }) {
  const messages = turn.notices.flatMap(notice => (notice.type === 'compaction' ? [] : notice.message));
  return messages.map((message, index) =>
    folded ? (
      <Fold key={index} icon="warning" summary={<span className="hc-ellipsis">{message}</span>}>
        <Notice kind="warning">{message}</Notice>
      </Fold>
    ) : (
      <Notice key={index} kind="warning">
        {message}
      </Notice>
    )
  );
}

function ToolViews({ parts, live }: { parts: Part[]; live: boolean }) {
  return partsOf(parts, 'tool_call').map((call, index) => {
    const result = resultOf(call, parts);
    return result && <Slot key={index} name="toolResult" call={call} result={result} live={live} />;
  });
}

/** Stands where the row of icons will, and is as high. */
function Working({ live: { turn, progress, retry } }: { live: LiveTurn }) {
  if (turn.approval) {
    return <ApprovalCard key={turn.approval.call_id} turnId={turn.id} approval={turn.approval} />;
  }
  if (retry) {
    return <RetryNotice retry={retry} />;
  }
  return (
    <div className="hc-row hc-working hc-hint">
      <Spinner />
      {progress}
    </div>
  );
}

function Actions({ row, text, body }: { row: ReplyRow; text: string; body: RefObject<HTMLElement> }) {
  const { trans } = usePanel();
  const startTurn = useStartTurn();
  const running = useRunning();
  const { archived } = useShownChat();
  const [first] = row.messages;
  const questionId = row.turn?.message_id ?? row.question?.id;
  const regenerate = (profile_id?: string) => startTurn({ regenerate: true, message_id: questionId, profile_id });
  return (
    <div className="hc-actions">
      {first && !archived && <Pager message={first} />}
      {text && <CopyButton text={text} />}
      {text && <ReadAloud source={body} />}
      {!archived && (
        <>
          <IconButton
            icon="refresh"
            label={trans.__('Regenerate')}
            disabled={running || !questionId}
            onClick={() => regenerate()}
          />
          <Menu label={trans.__('More actions')}>
            <MenuDivider>{trans.__('Regenerate with')}</MenuDivider>
            <ProfileItems disabled={running || !questionId} onPick={regenerate} />
            <MenuDivider />
            {first && <DeleteMessageItem message={first} />}
          </Menu>
        </>
      )}
    </div>
  );
}

function ProfileItems({ disabled, onPick }: { disabled: boolean; onPick(profileId: string): unknown }) {
  return useProfiles()?.map(one => (
    <ProfileItem key={one.id} profile={one} icon="refresh" disabled={disabled} onClick={() => onPick(one.id)} />
  ));
}
