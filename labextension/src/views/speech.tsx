/** Reading aloud and dictation, with the browser's own speech APIs. */

import { type RefObject, useEffect, useState } from 'react';
import { usePanel } from '../state';
import { IconButton } from '../ui';

/** Reads what is shown, so that no Markdown marks are spoken. Code is left out. */
export function ReadAloud({ source }: { source: RefObject<HTMLElement> }) {
  const { trans, notices } = usePanel();
  const [speaking, setSpeaking] = useState(false);
  useEffect(() => (speaking ? () => speechSynthesis.cancel() : undefined), [speaking]);
  const unable = () => notices.show(trans.__('This browser cannot read aloud.'));

  function speak() {
    if (!window.speechSynthesis) {
      return unable();
    }
    if (speechSynthesis.speaking) {
      return speechSynthesis.cancel();
    }
    const blocks = source.current!.querySelectorAll<HTMLElement>('.hc-blocks > :not(.hc-code)');
    const utterance = new SpeechSynthesisUtterance(Array.from(blocks, block => block.innerText).join('\n'));
    utterance.onend = () => setSpeaking(false);
    utterance.onerror = ({ error }) => {
      setSpeaking(false);
      if (error !== 'canceled' && error !== 'interrupted') {
        unable();
      }
    };
    setSpeaking(true);
    speechSynthesis.speak(utterance);
  }

  const toggle = speaking ? () => setSpeaking(false) : speak;
  return <IconButton icon="speaker" label={trans.__('Read aloud')} aria-pressed={speaking} onClick={toggle} />;
}

/** Adds what is said to the draft, where it can be corrected before it is sent. */
export function Dictation() {
  const { trans, draft, notices } = usePanel();
  const [recognition, setRecognition] = useState<Recognition | null>(null);
  useEffect(() => () => recognition?.stop(), [recognition]);

  function listen() {
    const { SpeechRecognition, webkitSpeechRecognition } = window as unknown as Record<string, new () => Recognition>;
    const Recognizer = SpeechRecognition ?? webkitSpeechRecognition;
    if (!Recognizer) {
      return notices.show(trans.__('This browser cannot take dictation.'));
    }
    const started = new Recognizer();
    started.lang = navigator.language;
    started.continuous = true;
    started.onresult = ({ results, resultIndex }) => {
      const { text } = draft.state;
      const heard = Array.from(results, result => result[0].transcript).slice(resultIndex);
      draft.setText(text + (/\S$/.test(text) ? ' ' : '') + heard.join('').trim());
    };
    started.onerror = ({ error }) =>
      notices.show(
        error === 'not-allowed'
          ? trans.__('Dictation needs the microphone: allow it for this site in the browser.')
          : trans.__('Dictation stopped (%1).', error)
      );
    started.onend = () => setRecognition(now => (now === started ? null : now));
    started.start();
    setRecognition(started);
  }

  const toggle = recognition ? () => setRecognition(null) : listen;
  return <IconButton icon="microphone" label={trans.__('Dictate')} aria-pressed={!!recognition} onClick={toggle} />;
}

/** TypeScript's DOM types do not have SpeechRecognition. */
interface Recognition {
  lang: string;
  continuous: boolean;
  onresult(event: { results: SpeechRecognitionResultList; resultIndex: number }): void;
  onerror(event: { error: string }): void;
  onend(): void;
  start(): void;
  stop(): void;
}
