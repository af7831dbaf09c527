/** A round of the arena is one turn with two replies. Whatever shows one of them shows only its side's share. */

import type { Side, Step, Turn } from '../client/wire.generated';

/** The turn as if it had written only this reply: with that side's requests, time and ending. */
export function turnOfReply(turn: Turn, messageId: string | null | undefined): Turn {
  const sides = turn.arena?.sides ?? [];
  const own = sides.find(side => messageId && side.message_id === messageId);
  if (!own) {
    return turn;
  }
  const other = sides.find(side => side !== own)!;
  const steps = turn.steps.filter(step => step.message_id === messageId || !isOf(other, step));
  const ends = steps.map(step => step.started_at + step.duration_ms / 1000);
  return {
    ...turn,
    steps,
    profile_id: own.profile_id,
    finish: own.finish ?? null,
    ended_at: Math.max(turn.created_at, ...ends),
    ...(own.error && { status: 'failed', error: own.error })
  };
}

function isOf({ profile_id, model }: Side, step: Step): boolean {
  return step.profile_id === profile_id && step.model === model;
}
