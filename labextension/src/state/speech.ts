/** Speaking and listening with the browser's APIs: on the device if it can be, and otherwise only by agreement. */

import { perPanel } from '../feature';

const VOICES_MS = 1500;
const RECOGNISER_MS = 5000;

export const speechOf = perPanel(({ trans, storage, dialogs, notices }) => {
  const remote = storage.list('remote-speech');

  async function agreed(service: 'voice' | 'recogniser', title: string, risk: string, signal: AbortSignal) {
    const body = `${risk}\n\n${trans.__('You are asked once. “Keep speech on this device”, in the chat menu, takes it back.')}`;
    if (!signal.aborted && !remote.has(service)) {
      if (await dialogs.confirm({ title, body, action: trans.__('Allow'), signal })) {
        remote.add(service);
      }
    }
    return remote.has(service);
  }

  return {
    /** The remote services that the user has agreed to. */
    remote,
    withdraw: () => remote.state.items.forEach(service => remote.remove(service)),

    /** Resolves when it has ended. */
    async speak(text: string, signal: AbortSignal): Promise<void> {
      const unable = () => notices.show(trans.__('This browser cannot read aloud.'));
      if (!window.speechSynthesis) {
        return unable();
      }
      const voice = await localVoice(remote.has('voice'));
      const title = trans.__('Read aloud with a remote voice?');
      const risk = trans.__(
        'No voice was found on this device. The browser may send the reply to its maker’s service.'
      );
      if (!(voice || (await agreed('voice', title, risk, signal))) || signal.aborted) {
        return;
      }
      const utterance = new SpeechSynthesisUtterance(text);
      if (voice) {
        utterance.voice = voice;
        utterance.lang = voice.lang;
      }
      speechSynthesis.cancel();
      await new Promise<void>(ended => {
        signal.onabort = () => speechSynthesis.cancel();
        utterance.onend = () => ended();
        utterance.onerror = ({ error }) =>
          ended(error === 'canceled' || error === 'interrupted' ? undefined : unable());
        speechSynthesis.speak(utterance);
      });
      signal.onabort = null; // another reply may be speaking by now
    },

    /** Resolves when it has ended. */
    async listen(heard: (text: string) => void, signal: AbortSignal): Promise<void> {
      const { SpeechRecognition, webkitSpeechRecognition } = window as unknown as Record<string, Recogniser>;
      const Recogniser = SpeechRecognition ?? webkitSpeechRecognition;
      if (!Recogniser) {
        return notices.show(trans.__('This browser cannot take dictation.'));
      }
      const fetching = (wait: Promise<boolean>) =>
        notices.during(wait, trans.__('The browser is fetching your language, to listen on this device.'));
      const local = await recognisesLocally(Recogniser, fetching);
      const title = trans.__('Dictate with a remote service?');
      const risk = trans.__(
        'No recogniser for your language is ready on this device. The browser may send what the microphone hears to its maker’s service.'
      );
      if (!(local || (await agreed('recogniser', title, risk, signal))) || signal.aborted) {
        return;
      }
      const recognition = new Recogniser();
      recognition.lang = navigator.language;
      recognition.continuous = true;
      recognition.processLocally = local;
      recognition.onresult = ({ results, resultIndex }) =>
        heard(
          Array.from(results, result => result[0].transcript)
            .slice(resultIndex)
            .join('')
            .trim()
        );
      recognition.onerror = ({ error }) =>
        notices.show(
          error === 'not-allowed'
            ? trans.__('Dictation needs the microphone: allow it for this site in the browser.')
            : trans.__('Dictation stopped (%1).', error)
        );
      await new Promise<void>(ended => {
        signal.onabort = () => recognition.stop();
        recognition.onend = ended;
        recognition.start();
      });
    }
  };
});

const pause = (ms: number) => new Promise<false>(resolve => setTimeout(resolve, ms, false));

/** The list fills only after it is first asked for, and its remote voices may come first. */
async function localVoice(anyWillDo: boolean): Promise<SpeechSynthesisVoice | undefined> {
  const language = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  const wanted = language(document.documentElement.lang || navigator.language);
  const rank = (voice: SpeechSynthesisVoice) => 2 * +(language(voice.lang) === wanted) + +!!voice.default;
  for (let waited = 0; ; waited += 50) {
    const voices = speechSynthesis.getVoices();
    const [best] = voices.filter(voice => voice.localService).sort((a, b) => rank(b) - rank(a));
    if (best || (anyWillDo && voices.length) || waited >= VOICES_MS) {
      return best;
    }
    await pause(50);
  }
}

/** A language that takes longer to fetch goes on in the background, and serves the next time. */
function recognisesLocally(
  Recogniser: Recogniser,
  fetching: (wait: Promise<boolean>) => Promise<boolean>
): Promise<boolean> {
  async function ready(): Promise<boolean> {
    const wanted = { langs: [navigator.language], processLocally: true };
    const status = !crashesOn(Recogniser.available) && (await Recogniser.available?.(wanted));
    if (status !== 'downloadable' && status !== 'downloading') {
      return status === 'available';
    }
    return !!Recogniser.install && fetching(Recogniser.install(wanted));
  }
  return Promise.race([ready().catch(() => false), pause(RECOGNISER_MS)]);
}

/** Chromium inside another program, such as JupyterLab Desktop, has the method, but calling it kills the page. */
function crashesOn(method: unknown): boolean {
  const { userAgent } = navigator;
  const embedded = userAgent.includes('Electron/') || (userAgent.includes('Chrome/') && !('chrome' in window));
  return embedded && String(method).includes('[native code]');
}

/** TypeScript's DOM types do not have SpeechRecognition. */
interface Recogniser {
  new (): Recognition;
  available?(wanted: object): Promise<'available' | 'downloadable' | 'downloading' | 'unavailable'>;
  install?(wanted: object): Promise<boolean>;
}

interface Recognition {
  lang: string;
  continuous: boolean;
  processLocally: boolean;
  onresult(event: { results: SpeechRecognitionResultList; resultIndex: number }): void;
  onerror(event: { error: string }): void;
  onend(): void;
  start(): void;
  stop(): void;
}
