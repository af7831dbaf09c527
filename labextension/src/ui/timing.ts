/** Values that a view shows a little earlier or later than the state has them. */

import { useEffect, useRef, useState } from 'react';
import { usePanel } from '../state/hooks';

/** What was typed, once the typing has paused. */
export function useSettled(text: string, pause = 150): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pause);
    return () => clearTimeout(timer);
  }, [text, pause]);
  return settled;
}

/** The last value that there was, while the next one loads. */
export function useKept<T>(value: T | undefined): T | undefined {
  const kept = useRef(value);
  return (kept.current = value ?? kept.current);
}

/** A value that changes at the click. Quick changes are saved in their order, and a failure is shown. */
export function useEager<T>(saved: T, save: (value: T) => Promise<unknown>): [T, (value: T) => void] {
  const { notices } = usePanel();
  const [unsaved, setUnsaved] = useState<{ value: T } | null>(null);
  const saving = useRef(Promise.resolve());
  function change(value: T) {
    const next = { value };
    setUnsaved(next);
    saving.current = saving.current
      .then(() => notices.attempt(() => save(value)))
      .then(() => setUnsaved(latest => (latest === next ? null : latest)));
  }
  return [unsaved ? unsaved.value : saved, change];
}

/** Counts down to a time, which is in seconds since 1970. */
export function useSecondsUntil(time: number): number {
  const seconds = Math.max(0, Math.ceil(time - Date.now() / 1000));
  useTicks(seconds > 0);
  return seconds;
}

export function useSecondsSince(time: number): number {
  useTicks(true);
  return Math.max(0, Math.floor(Date.now() / 1000 - time));
}

function useTicks(ticking: boolean): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = ticking ? setInterval(() => setTicks(ticks => ticks + 1), 500) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
}
