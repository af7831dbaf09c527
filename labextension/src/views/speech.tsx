/** The controls for reading aloud and dictation. */

import { type RefObject, useEffect, useState } from 'react';
import { usePanel, usePerPanel, useStore } from '../state';
import { speechOf } from '../state/speech';
import { IconButton, MenuItem } from '../ui';

/** Reads what is shown, so that no Markdown marks are spoken. Code is left out. */
export function ReadAloud({ source }: { source: RefObject<HTMLElement> }) {
  const { trans } = usePanel();
  const { speak } = usePerPanel(speechOf);
  const [speaking, toggle] = useToggled(signal => {
    const blocks = source.current!.querySelectorAll<HTMLElement>('.hc-blocks > :not(.hc-code)');
    return speak(Array.from(blocks, block => block.innerText).join('\n'), signal);
  });
  return <IconButton icon="speaker" label={trans.__('Read aloud')} aria-pressed={speaking} onClick={toggle} />;
}

/** Adds what is said to the draft, where it can be corrected before it is sent. */
export function Dictation() {
  const { trans, draft } = usePanel();
  const { listen } = usePerPanel(speechOf);
  const add = (heard: string) => draft.setText(draft.state.text.replace(/\S$/, '$& ') + heard);
  const [listening, toggle] = useToggled(signal => listen(add, signal));
  return <IconButton icon="microphone" label={trans.__('Dictate')} aria-pressed={listening} onClick={toggle} />;
}

/** Shown only to someone who has agreed to a remote service. */
export function KeepSpeechItem() {
  const { trans } = usePanel();
  const { remote, withdraw } = usePerPanel(speechOf);
  const agreed = useStore(remote, ({ items }) => items.length > 0);
  return agreed && <MenuItem label={trans.__('Keep speech on this device')} icon="speaker" onClick={withdraw} />;
}

/** Work that one press begins, and that a second press or the end of the view aborts. */
function useToggled(work: (signal: AbortSignal) => Promise<void>): [running: boolean, toggle: () => void] {
  const { notices } = usePanel();
  const [running, setRunning] = useState<AbortController | null>(null);
  useEffect(() => () => running?.abort(), [running]);

  function begin() {
    const begun = new AbortController();
    setRunning(begun);
    void notices.attempt(() => work(begun.signal)).then(() => setRunning(now => (now === begun ? null : now)));
  }

  return [!!running, running ? () => setRunning(null) : begin];
}
