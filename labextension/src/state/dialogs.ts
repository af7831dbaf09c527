/** The question that a panel puts to the user, one at a time. */

import { Store } from './store';

export interface Question {
  title: string;
  body?: string;
  /** The label of the button that agrees. */
  action: string;
  danger?: boolean;
  /** Asks for a line of text too. */
  input?: { label: string; value: string };
}

export type OpenQuestion = Question & { answer(text: string | null): void };

export class Dialogs extends Store<{ question: OpenQuestion | null }> {
  constructor() {
    super({ question: null });
  }

  async confirm(question: Question): Promise<boolean> {
    return (await this.ask(question)) !== null;
  }

  /** Resolves with the text of the question's input, or null if the user declines. */
  ask(question: Question): Promise<string | null> {
    this.state.question?.answer(null);
    return new Promise(resolve => {
      const answer = (text: string | null) => {
        this.set({ question: null });
        resolve(text);
      };
      this.set({ question: { ...question, answer } });
    });
  }
}
