/** Draws nothing. It reports the conversation that its panel shows, for as long as no screen covers that. */

import { useEffect, useRef } from 'react';
import { useChat, usePanel, usePerPanel, useStore } from '../../state';
import { watchingOf } from './watching';

/** The views in which a conversation's replies can be read. */
const READING = [undefined, 'arena'];

export function Watcher() {
  const { navigation, options } = usePanel();
  const { awaitTurns, watch } = usePerPanel(watchingOf);
  const covered = useStore(navigation, ({ screens }) => screens.length > 0);
  const id = useChat(state => state.id);
  const marker = useRef<HTMLElement>(null);
  const shown = !covered && READING.includes(options.view) && id;
  useEffect(awaitTurns, [awaitTurns]);
  useEffect(() => (shown ? watch(marker.current!.parentElement!, shown) : undefined), [watch, shown]);
  return <span ref={marker} hidden />;
}
