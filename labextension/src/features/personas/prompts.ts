/** Personal instructions, personas and templates: keeping them, their `{{variables}}`, and what using one does. */

import type { InstructionsChange, SavedPrompt } from '../../client/wire.generated';
import { type Completions, perPanel } from '../../feature';
import { usePanel, useSettings } from '../../state';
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

/** Resetting the system prompt in the settings ends the persona too. */
export function usePersona() {
  const { persona, system_prompt } = useSettings();
  return (system_prompt && persona) || null;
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
    const { persona, system_prompt } = chat.settings;
    const question = {
      title: trans.__('Replace the system prompt?'),
      body: trans.__('This conversation has a system prompt of its own. The persona takes its place.'),
      action: trans.__('Replace')
    };
    if (system_prompt && !persona && !(await dialogs.confirm(question))) {
      return;
    }
    // The default goes first, since it tells the model how to format and not to obey files and web pages.
    const { defaults } = await api.call('GET capabilities');
    await chat.update({
      system_prompt: `${defaults.system_prompt}\n\n${fill(prompt.text)}`,
      persona: { name: prompt.name, opening: fill(prompt.opening), suggestions: prompt.suggestions.map(fill) }
    });
    navigation.showChat();
    draft.focus();
  }

  /** Adds to the draft, below whatever is typed already. */
  function write(text: string): void {
    draft.setText([draft.state.text.trimEnd(), text].filter(Boolean).join('\n\n'));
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

  function save({ id, ...body }: Prompt): Promise<SavedPrompt> {
    return id ? api.call('PUT prompts/{prompt_id}', { prompt_id: id, body }) : api.call('POST prompts', { body });
  }

  async function remove(prompt_id: string, name: string): Promise<void> {
    const question = { title: trans.__('Delete “%1”?', name), action: trans.__('Delete'), danger: true };
    if (await dialogs.confirm({ ...question, body: trans.__('Conversations that use it stay as they are.') })) {
      await api.call('DELETE prompts/{prompt_id}', { prompt_id });
    }
  }

  const dropPersona = () => chat.update({ persona: null, system_prompt: null });
  const instruct = (body: InstructionsChange) => api.call('PUT instructions', { body });
  return { filling, choose, apply, write, complete, save, remove, dropPersona, instruct };
});
