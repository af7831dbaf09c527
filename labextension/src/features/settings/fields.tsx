/** Fields that each edit one setting of the conversation. */

import { createContext, useContext } from 'react';
import { usePanel, useSettings, useStore } from '../../state';
import type { Settings } from '../../state/chat';
import { LinkButton, NumberField, readCount, TextArea, within } from '../../ui';
import type { Editing } from './editing';

export const EditingContext = createContext<Editing | null>(null);

/** A switch or a choice: its value, which is undefined before a chat has begun, and how to change it. */
export function useChoice<Name extends keyof Settings>(name: Name) {
  const { editing, edit, stored } = useSetting(name);
  const value = edit ? (edit.value as Settings[Name]) : stored;
  return [value, (chosen: Settings[Name]) => editing.choose(name, chosen)] as const;
}

interface PromptProps {
  name: 'system_prompt' | 'summary_prompt' | 'web_prompt';
  label: string;
  hint: string;
  /** The server's own wording, which applies while the setting is null. */
  standard: string;
  rows: number;
  check?(text: string): string | undefined;
}

export function PromptField({ name, label, hint, standard, rows, check }: PromptProps) {
  const { trans } = usePanel();
  const { editing, edit, stored } = useSetting(name);
  const shown = edit?.text ?? stored ?? standard;
  const type = (text: string) =>
    editing.hold(name, { text, value: text === standard ? null : text, mistake: check?.(text) });

  function reset() {
    type(standard);
    void editing.save(name);
  }

  return (
    <div className="hc-field hc-prompt-field">
      <TextArea
        {...{ label, hint, rows }}
        error={edit?.error}
        value={shown}
        onChange={type}
        onBlur={() => editing.save(name)}
      />
      {shown !== standard && (
        <div className="hc-hint">
          <LinkButton onClick={reset}>{trans.__('Restore the default')}</LinkButton>
        </div>
      )}
    </div>
  );
}

interface CountProps {
  name: 'budget' | 'max_searches' | 'max_fetches';
  label: string;
  hint?: string;
  placeholder?: string;
  /** What an empty field stands for. */
  standard: number | null;
  least: number;
  most: number;
}

export function CountField({ name, standard, least, most, ...rest }: CountProps) {
  const { trans } = usePanel();
  const { editing, edit, stored } = useSetting(name);

  function type(text: string) {
    const value = readCount(text, least) ?? standard;
    const wrong = value !== null && !within(value, least, most);
    const mistake = trans.__('Enter a number from %1 to %2.', least.toLocaleString(), most.toLocaleString());
    editing.hold(name, { text, value, mistake: wrong ? mistake : undefined });
  }

  return (
    <NumberField
      {...rest}
      read={readCount(edit?.text ?? '', least)}
      autoComplete="off"
      error={edit?.error}
      value={edit?.text ?? stored ?? standard ?? ''}
      onChange={type}
      onBlur={() => editing.save(name)}
      onKeyDown={({ key }) => key === 'Enter' && editing.save(name)}
    />
  );
}

function useSetting<Name extends keyof Settings>(name: Name) {
  const editing = useContext(EditingContext)!;
  const stored: Settings[Name] | undefined = useSettings()[name];
  return { editing, edit: useStore(editing, state => state.edits[name]), stored };
}
