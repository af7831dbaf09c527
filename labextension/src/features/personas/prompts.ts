/** Personal instructions, personas and templates: keeping them, their `{{variables}}`, and what using one does. */

import { statusOf } from '../../client/api';
import type { InstructionsChange, SavedPrompt } from '../../client/wire.generated';
import { type Completions, perPanel } from '../../feature';
import { usePanel, useSettings } from '../../state';
import type { Settings } from '../../state/chat';
import { useCached } from '../../state/fetching';
import { Store } from '../../state/store';
import { builtIn } from './builtIn';

/** Built-in ones have no id. */
export type Prompt = Omit<SavedPrompt, 'id'> & { id?: string };

const VARIABLE = /\{\{ *([\p{L}_][\p{L}\p{M}\p{N}_ -]{0,59})\}\}/gu;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

export const useInstructions = () => useCached('GET instructions');

/** The user's own come first. */
export function usePrompts(): Prompt[] {
  return [...(useCached('GET prompts').data?.items ?? []), ...builtIn(usePanel().trans)];
}

/** One without `instructions` has them in the system prompt, so resetting that ends it too. */
export function usePersona() {
  const { persona, system_prompt } = useSettings();
  return ((persona?.instructions || system_prompt) && persona) || null;
}

export function variablesOf({ text, opening, suggestions }: Prompt): string[] {
  const found = [text, opening, ...suggestions].flatMap(words => [...words.matchAll(VARIABLE)]);
  return [...new Set(found.map(([, name]) => name.trim()))];
}

export const promptsOf = perPanel(({ api, trans, chat, draft, navigation, dialogs }) => {
  /** The prompt whose variables are being asked for. */
  const filling = new Store<{ prompt: Prompt | null }>({ prompt: null });

  /** Asks for its variables first, if it has any. */
  async function choose(prompt: Prompt): Promise<void> {
    return variablesOf(prompt).length ? filling.set({ prompt }) : apply(prompt, new Map());
  }

  async function apply(prompt: Prompt, values: Map<string, string>): Promise<void> {
    const fill = (words: string) => words.replace(VARIABLE, (_, name: string) => values.get(name.trim()) ?? '');
    if (prompt.kind === 'template') {
      return write(fill(prompt.text));
    }
    const { name, text, opening, suggestions } = prompt;
    await setPersona({ name, instructions: fill(text), opening: fill(opening), suggestions: suggestions.map(fill) });
    navigation.showChat();
    draft.focus();
  }

  /** The system prompt stays as it is, unless it holds the last persona's words and the user gives it up. */
  async function setPersona(persona: Settings['persona']): Promise<void> {
    const { persona: last, system_prompt } = chat.settings;
    if (!last || last.instructions || !system_prompt) {
      return chat.update({ persona });
    }
    const answer = await dialogs.put({
      title: trans.__('Keep the system prompt?'),
      body: trans.__(
        'The instructions of “%1” are part of this conversation’s system prompt, with any changes that you made to it.',
        last.name
      ),
      action: trans.__('Keep it'),
      always: trans.__('Restore the default')
    });
    if (answer) {
      await chat.update({ persona, ...(answer.always && { system_prompt: null }) });
    }
  }

  /** Adds to the draft, below whatever is typed already. */
  function write(text: string): void {
    draft.append(text);
    navigation.showChat();
    draft.focus();
  }

  /** A slash that begins the message lists them by name. A second slash means that it is a path. */
  async function complete(before: string): Promise<Completions | null> {
    if (!/^\/[^/\n]{0,40}$/.test(before)) {
      return null;
    }
    const typed = before.slice(1).toLowerCase();
    const wanted = UNSPACED.test(typed) ? typed : ` ${typed}`; // at the start of a word, where words are marked off
    const own = await api.call('GET prompts').catch(() => ({ items: [] }));
    const items = [...own.items, ...builtIn(trans)]
      .filter(({ name }) => ` ${name.toLowerCase()}`.includes(wanted))
      .map(prompt => ({
        label: prompt.name,
        detail: prompt.kind === 'persona' ? trans.__('Persona') : trans.__('Template'),
        insert: '',
        picked: () => choose(prompt)
      }));
    return { from: 0, items };
  }

  /** One that was deleted while it was being edited is saved anew. */
  function save({ id, ...body }: Prompt): Promise<SavedPrompt> {
    const add = () => api.call('POST prompts', { body });
    const addIfGone = (error: unknown) => (statusOf(error) === 404 ? add() : Promise.reject(error));
    return id ? api.call('PUT prompts/{prompt_id}', { prompt_id: id, body }).catch(addIfGone) : add();
  }

  async function remove(prompt_id: string, name: string): Promise<void> {
    const question = { title: trans.__('Delete “%1”?', name), action: trans.__('Delete'), danger: true };
    if (await dialogs.confirm({ ...question, body: trans.__('Conversations that use it stay as they are.') })) {
      await api.call('DELETE prompts/{prompt_id}', { prompt_id });
    }
  }

  const dropPersona = () => setPersona(null);
  const instruct = (body: InstructionsChange) => api.call('PUT instructions', { body });
  return { filling, choose, apply, write, complete, save, remove, dropPersona, instruct };
});
