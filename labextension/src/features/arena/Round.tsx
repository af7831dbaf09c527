/** One question with its two replies, and the vote. */

import type { Ballot } from '../../client/wire.generated';
import { useChat, useConversation, usePanel, usePerPanel, useProfile, useSettings } from '../../state';
import { textOf } from '../../state/rows';
import { turnOfReply } from '../../state/sides';
import { Button, CopyButton, Fold, Notice, Spinner } from '../../ui';
import { Markdown } from '../../views/markdown/Markdown';
import { FailureNotice } from '../../views/transcript/Ending';
import { sumOf, timeFacts, tokenFacts, usageOf } from '../../views/transcript/figures';
import { Sources } from '../../views/transcript/Sources';
import { TurnNotices } from '../../views/transcript/TurnNotices';
import { Facts } from '../../views/transcript/UsageLine';
import { Waiting } from '../../views/transcript/Waiting';
import { Ways } from '../../views/transcript/Ways';
import { arenaOf, type ArenaTurn, useReplies, useSideOnBranch, type Words } from './arena';

const LETTERS = ['A', 'B'];

export function Round({ turn, last }: { turn: ArenaTurn; last: boolean }) {
  const { trans } = usePanel();
  const live = useChat(({ live }) => (live?.turn.id === turn.id ? live : null));
  const question = useConversation()?.messages.find(({ id }) => id === turn.message_id);
  const { sides: replies, sources, error } = useReplies(turn);
  const { vote, sides } = turn.arena;
  const failure = sides.some(side => side.error) ? null : turn.error;
  const actionable = last && !!turn.ended_at && !vote;
  const incomplete = turn.status !== 'completed' || sides.some(side => side.error);
  return (
    <div className="hc-stack hc-arena-round" data-status={turn.status}>
      <div className="hc-arena-asked" dir="auto">
        {textOf(question?.parts ?? [])}
      </div>
      <TurnNotices turns={[live?.turn ?? turn]} />
      <div className="hc-arena-pair">
        {replies.map((words, side) => (
          <SideReply key={side} turn={turn} side={side} words={words} actionable={actionable} />
        ))}
      </div>
      <Sources sources={sources} since={turn.created_at} />
      {live && <Waiting live={live} />}
      {error && <Notice kind="error">{error}</Notice>}
      {failure && <FailureNotice turn={turn} failure={failure} actionable={actionable} />}
      {turn.status === 'stopped' && <Notice>{trans.__('Stopped. A reply may be incomplete.')}</Notice>}
      {turn.status === 'interrupted' && (
        <Notice kind="warning">{trans.__('The server stopped. A reply may be incomplete.')}</Notice>
      )}
      {actionable && incomplete && !failure && (
        <div className="hc-buttons hc-arena-vote">
          <Ways turn={turn} ways={['retry']} />
        </div>
      )}
      {turn.ended_at && (last || vote) && <Voting turn={turn} open={last} />}
      {turn.ended_at && last && <WhatGoesOn turn={turn} />}
    </div>
  );
}

interface SideProps {
  turn: ArenaTurn;
  side: number;
  words: Words;
  actionable: boolean;
}

function SideReply({ turn, side, words, actionable }: SideProps) {
  const { trans } = usePanel();
  const { name, model, error, message_id, finish } = turn.arena.sides[side];
  const { steps } = turnOfReply(turn, message_id);
  const step = message_id && steps.findLast(one => one.purpose === 'answer');
  const goesOn = useSideOnBranch(turn) === side;
  const running = !turn.ended_at;
  return (
    <article
      className="hc-stack hc-arena-reply"
      aria-label={name}
      aria-busy={running}
      data-goes-on={goesOn || undefined}
    >
      <div className="hc-row" title={`${name}\n${model}`}>
        <span className="hc-arena-letter">{LETTERS[side]}</span>
        <strong className="hc-ellipsis">{name}</strong>
        <span className="hc-hint hc-ellipsis">{model !== name && model}</span>
        <span className="hc-spacer" />
        {goesOn && <span className="hc-arena-goes-on">{trans.__('Goes on')}</span>}
        {running ? <Spinner /> : words.text && <CopyButton text={words.text} />}
      </div>
      {words.reasoning && (
        <Fold icon="memory" summary={trans.__('Reasoning')}>
          <div className="hc-dim">
            <Markdown text={words.reasoning} streaming={running} />
          </div>
        </Fold>
      )}
      <Markdown text={words.text} streaming={running} />
      {error && <FailureNotice turn={turn} failure={error} side={side} actionable={actionable} />}
      {finish === 'length' && !error && <div className="hc-dim">{trans.__('Cut short by the length limit.')}</div>}
      {step && (
        <div className="hc-hint hc-arena-cost">
          <Facts
            facts={[
              ...tokenFacts(sumOf(steps.map(usageOf)), trans),
              ...timeFacts(step.first_token_ms, step.duration_ms, trans)
            ]}
          />
        </div>
      )}
    </article>
  );
}

/** Read from the conversation and not from the vote, since the chat's pager and its picker have a say too. */
function WhatGoesOn({ turn }: { turn: ArenaTurn }) {
  const { trans } = usePanel();
  const letter = LETTERS[useSideOnBranch(turn)];
  const profile = useProfile();
  const { model } = useSettings();
  return (
    letter && (
      <div className="hc-hint hc-arena-vote" role="status">
        {trans.__('The conversation goes on from reply %1.', letter)}{' '}
        {profile && trans.__('In the chat, %1 answers next.', model ? `${profile.name} · ${model}` : profile.name)}
      </div>
    )
  );
}

/** Once the conversation has gone on, another vote would leave its later messages behind, so it is closed. */
function Voting({ turn, open }: { turn: ArenaTurn; open: boolean }) {
  const { trans } = usePanel();
  const arena = usePerPanel(arenaOf);
  const { sides, vote } = turn.arena;
  const [first, second] = sides.map(side => !!side.message_id);
  const choices: [Ballot['vote'], string, boolean][] = [
    ['first', trans.__('A is better'), first],
    ['tie', trans.__('A tie'), first && second],
    ['neither', trans.__('Both are bad'), true],
    ['second', trans.__('B is better'), second]
  ];
  if (!open) {
    return <div className="hc-hint hc-arena-vote">{choices.find(([choice]) => choice === vote)?.[1]}</div>;
  }
  return (
    (first || second) && (
      <div className="hc-buttons hc-arena-vote" role="group" aria-label={trans.__('Vote')}>
        {choices.map(([choice, label, possible]) => (
          <Button
            key={choice}
            kind={choice === vote ? 'primary' : 'plain'}
            aria-pressed={choice === vote}
            disabled={!possible}
            onClick={() => arena.vote(turn.id, { vote: choice })}
          >
            {label}
          </Button>
        ))}
      </div>
    )
  );
}
