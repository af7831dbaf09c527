/** Announces, above the input, the facts that were just remembered and those that wait for the user. */

import { useState } from 'react';
import { usePanel } from '../../state';
import { LinkButton, Notice } from '../../ui';
import { useLearned, useMemory } from './memory';

const MOST_QUOTED = 3;

export function Learned() {
  const { trans, navigation } = usePanel();
  const memory = useMemory().data;
  const [learned, forget] = useLearned();
  const facts = learned.filter(fact => memory?.enabled && memory.text.includes(fact)); // one may have gone with its conversation
  const [dismissed, setDismissed] = useState<string[]>([]);
  const pending = memory?.enabled ? memory.pending : [];
  const waiting = pending.some(fact => !dismissed.includes(fact));
  if (!facts.length && !waiting) {
    return null;
  }

  function dismiss() {
    forget();
    setDismissed(pending);
  }

  function review() {
    dismiss();
    navigation.show('memory');
  }

  const lines = [
    facts.length && trans.__('Added to your memory:'),
    ...facts.slice(0, MOST_QUOTED).map(fact => `• ${fact}`),
    facts.length > MOST_QUOTED && trans.__('…and %1 more.', facts.length - MOST_QUOTED),
    waiting && trans._n('%1 fact waits for your confirmation.', '%1 facts wait for your confirmation.', pending.length)
  ];
  return (
    <Notice onDismiss={dismiss}>
      <div>{lines.filter(Boolean).join('\n')}</div>
      <LinkButton onClick={review}>{trans.__('Review the memory')}</LinkButton>
    </Notice>
  );
}
