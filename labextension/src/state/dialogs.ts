/** The question that a panel puts to the user, one at a time. */

import { Store } from './store';

export interface Question {
  title: string;
  body?: string;
  /** The label of the button that agrees. */
  action: string;
  /** The label of a second button, which agrees to later times too. */
  always?: string;
  danger?: boolean;
  /** It takes no answer before it could be read. `confirm` sets this. */
  consent?: boolean;
  /** Asks for a line of text too. */
  input?: { label: string; value: string; maxLength?: number };
  /** Withdraws the question, which then counts as declined. */
  signal?: AbortSignal;
}

export interface Agreement {
  /** What the question's input holds. */
  text: string;
  always: boolean;
}

export type OpenQuestion = Question & { number: number; answer(agreement: Agreement | null): void };

export class Dialogs extends Store<{ question: OpenQuestion | null }> {
  private asked = 0;

  constructor() {
    super({ question: null });
  }

  async confirm(question: Question): Promise<boolean> {
    return !!(await this.put({ ...question, consent: true }));
  }

  /** Resolves with the text of the question's input, or null if the user declines. */
  async ask(question: Question): Promise<string | null> {
    return (await this.put(question))?.text ?? null;
  }

  /** Resolves with null if the user declines. */
  put(question: Question): Promise<Agreement | null> {
    this.state.question?.answer(null);
    return new Promise(resolve => {
      const withdraw = () => answer(null);
      const answer = (agreement: Agreement | null) => {
        question.signal?.removeEventListener('abort', withdraw);
        this.set({ question: null });
        resolve(agreement);
      };
      question.signal?.addEventListener('abort', withdraw);
      this.set({ question: { ...question, number: ++this.asked, answer } });
    });
  }
}
