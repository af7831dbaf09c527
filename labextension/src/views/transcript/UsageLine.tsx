/** What a reply took, in one line that unfolds into its model requests and tool calls. */

import { Fragment } from 'react';
import type { Message, Step, Turn } from '../../client/wire.generated';
import type { Translator } from '../../host';
import { usePanel } from '../../state';
import { meantCall, partsOf, resultOf } from '../../state/rows';
import { Fold, formatCount, formatDuration, formatTime } from '../../ui';
import { explainEstimate, sumOf, timeFacts, tokenFacts, unknownCost, usageOf } from './figures';

export function UsageLine({ turns, messages }: { turns: Turn[]; messages: Message[] }) {
  const { trans } = usePanel();
  const models = new Set(turns.flatMap(answersOf).map(({ model }) => model));
  if (!models.size) {
    return null;
  }
  const steps = turns.flatMap(turn => turn.steps);
  const usage = sumOf(steps.map(usageOf));
  // The time between a failure and its Retry is the user's, so it does not count.
  const seconds = turns.reduce((sum, { created_at, ended_at }) => sum + (ended_at ?? created_at) - created_at, 0);
  const firstToken = turns.map(turn => firstTokenOf(answersOf(turn))).find(ms => ms !== null) ?? null;
  const facts = [[...models].join(', '), ...tokenFacts(usage, trans), ...timeFacts(firstToken, seconds * 1000, trans)];
  return (
    <Fold className="hc-usage" summary={<Facts facts={facts} />}>
      <Steps steps={steps} messages={messages} />
      <div>{formatTime(turns[0].created_at)}</div>
      {usage.estimated && <div>{explainEstimate(trans)}</div>}
    </Fold>
  );
}

const answersOf = (turn: Turn) => turn.steps.filter(({ purpose }) => purpose === 'answer');

/** A request that only called tools has no first token, so the wait runs on into the next. */
function firstTokenOf(answers: Step[]): number | null {
  const step = answers.find(({ first_token_ms }) => first_token_ms !== null);
  return step ? (step.started_at - answers[0].started_at) * 1000 + step.first_token_ms! : null;
}

function Steps({ steps, messages }: { steps: Step[]; messages: Message[] }) {
  const { trans } = usePanel();
  const parts = messages.flatMap(message => message.parts);
  const callsOf = (step: Step) => partsOf(messages.find(({ id }) => id === step.message_id)?.parts ?? [], 'tool_call');
  return (
    <ol className="hc-entries hc-stack hc-steps">
      {steps.map((step, index) => (
        <Fragment key={index}>
          <li>
            <strong>{labelOf(step, trans)}</strong>
            <Facts
              facts={[
                ...tokenFacts(usageOf(step), trans),
                step.usage.cached_tokens > 0 &&
                  trans.__('%1 read from the cache', formatCount(step.usage.cached_tokens)),
                step.usage.cache_write_tokens > 0 &&
                  trans.__('%1 written to the cache', formatCount(step.usage.cache_write_tokens)),
                unknownCost(usageOf(step), trans),
                ...timeFacts(step.first_token_ms, step.duration_ms, trans)
              ]}
            />
          </li>
          {callsOf(step).map((call, at) => {
            const duration = resultOf(call, parts)?.duration_ms;
            return (
              <li key={at}>
                <strong>{trans.__('Call to %1', meantCall(call).name)}</strong>
                <Facts facts={[duration !== undefined && formatDuration(duration)]} />
              </li>
            );
          })}
        </Fragment>
      ))}
    </ol>
  );
}

function labelOf({ purpose, model }: Step, trans: Translator): string {
  if (purpose === 'gauge') {
    return trans.__('Test of the window of %1', model);
  }
  return purpose === 'summary' ? trans.__('Summary by %1', model) : trans.__('Request to %1', model);
}

export function Facts({ facts }: { facts: (string | false)[] }) {
  const shown = facts.filter(Boolean);
  return (
    <span className="hc-facts" title={shown.join(' · ')}>
      {shown.map((fact, index) => (
        <Fragment key={index}>
          <span>{index < shown.length - 1 ? `${fact} ·` : fact}</span>{' '}
        </Fragment>
      ))}
    </span>
  );
}
