/** Holds the buttons of a prompt, which take no click or key that began before the prompt could be read. */

import { createContext, type ReactNode, useLayoutEffect, useRef, useState } from 'react';

/** Longer than the two halves of a double click are apart. */
const READING_MS = 700;

type Stage = 'unseen' | 'reading' | 'read';

/** True for the buttons of a prompt that has only just come into sight. */
export const ReadingContext = createContext(false);

interface ConsentProps {
  /** What is being asked. When it changes, the prompt has to be read anew. */
  about?: string;
  className?: string;
  children: ReactNode;
}

/**
 * Out of sight, its buttons take nothing but are not marked as disabled: a program that waits for a button to be
 * enabled before it scrolls there would wait for ever.
 */
export function Consent({ about, className = 'hc-buttons', children }: ConsentProps) {
  const node = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage>('reading');
  useLayoutEffect(() => guard(node.current!, setStage), [about]);
  return (
    <div ref={node} className={`hc-consent ${className}`} data-stage={stage}>
      <ReadingContext.Provider value={stage === 'reading'}>{children}</ReadingContext.Provider>
    </div>
  );
}

/** An answer to one prompt may uncover another, or move it under the pointer. */
const answers = new EventTarget();

function guard(buttons: HTMLElement, show: (stage: Stage) => void): () => void {
  const prompt: HTMLElement = buttons.closest('dialog') ?? buttons;
  let inView = true;
  let readAt = Infinity;
  let beganEarly = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function enter(stage: Stage) {
    clearTimeout(timer);
    readAt = stage === 'read' ? Math.min(readAt, performance.now()) : Infinity;
    timer = stage === 'reading' ? setTimeout(enter, READING_MS, 'read') : undefined;
    show(stage);
  }
  const restart = () => enter(inView && !document.hidden ? 'reading' : 'unseen');

  /** Whoever goes on pressing or typing has not stopped to read. */
  function pressed(event: Event, held = false) {
    beganEarly = held || event.timeStamp < readAt;
    if (beganEarly) {
      restart();
    }
  }

  function keyDown(event: KeyboardEvent) {
    const typedBlind = event.key.length === 1 && !(event.target instanceof HTMLInputElement);
    if (event.key === 'Enter' || typedBlind) {
      pressed(event, event.repeat);
    }
  }

  function clicked(event: MouseEvent) {
    if (beganEarly || event.timeStamp < readAt || event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else if ((event.target as Element).closest('button')) {
      answers.dispatchEvent(new Event('answer'));
    }
    beganEarly = false;
  }

  const sight = new IntersectionObserver(entries => {
    inView = entries.at(-1)!.isIntersecting;
    restart();
  });
  sight.observe(buttons);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  document.addEventListener('visibilitychange', restart, options);
  answers.addEventListener('answer', restart, options);
  prompt.addEventListener('pointerdown', pressed, options);
  prompt.addEventListener('keydown', keyDown, options);
  prompt.addEventListener('input', () => enter('read'), options); // whoever edits its text has seen it
  buttons.addEventListener('click', clicked, options);
  restart();
  return () => {
    clearTimeout(timer);
    sight.disconnect();
    listening.abort();
  };
}
