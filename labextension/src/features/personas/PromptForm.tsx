/** Writes or edits one persona or template. */

import { useState } from 'react';
import { usePanel, usePerPanel } from '../../state';
import { FormScreen, isTaken, TextArea, TextField } from '../../ui';
import { type Prompt, promptsOf, usePrompts, variablesOf } from './prompts';

const LONGEST = { name: 200, text: 8000, opening: 1000, suggestion: 300 };
const MOST_SUGGESTIONS = 6;

interface Props {
  start: Prompt;
  prompt: Prompt;
  onChange(prompt: Prompt): void;
  onClose(): void;
}

export function PromptForm({ start, prompt, onChange, onClose }: Props) {
  const { trans } = usePanel();
  const { save } = usePerPanel(promptsOf);
  // As they were before this form, or a new one would meet itself once it is saved.
  const [peers] = useState(usePrompts().filter(({ kind }) => kind === prompt.kind));
  const isPersona = prompt.kind === 'persona';
  const suggestions = prompt.suggestions.filter(line => line.trim());
  const variables = variablesOf(prompt);

  const tooLong = (text: string, limit: number) => {
    const excess = [...text.trim()].length - limit;
    return excess > 0 ? trans._n('It is %1 character too long.', 'It is %1 characters too long.', excess) : null;
  };
  const errors = {
    name: isTaken(prompt.name, peers, start.id ? start : undefined)
      ? trans.__('This name is taken. Choose another.')
      : tooLong(prompt.name, LONGEST.name),
    text: tooLong(prompt.text, LONGEST.text),
    opening: tooLong(prompt.opening, LONGEST.opening),
    suggestions:
      suggestions.length > MOST_SUGGESTIONS || suggestions.some(line => tooLong(line, LONGEST.suggestion))
        ? trans.__('Give up to %1 questions of up to %2 characters.', MOST_SUGGESTIONS, LONGEST.suggestion)
        : null
  };
  const bind = (field: 'name' | 'text' | 'opening') => ({
    value: prompt[field],
    error: errors[field],
    onChange: (value: string) => onChange({ ...prompt, [field]: value })
  });
  const ready = prompt.name.trim() && prompt.text.trim() && !Object.values(errors).some(Boolean);

  return (
    <FormScreen
      title={isPersona ? trans.__('Persona') : trans.__('Template')}
      action={trans.__('Save')}
      changed={JSON.stringify(prompt) !== JSON.stringify(start)}
      disabled={!ready}
      onSubmit={() => save({ ...prompt, suggestions })}
      onClose={onClose}
    >
      <TextField label={trans.__('Name')} autoFocus {...bind('name')} />
      <TextArea
        label={isPersona ? trans.__('Instructions') : trans.__('Text')}
        hint={
          variables.length
            ? trans.__('Asks for: %1', variables.join(', '))
            : trans.__('Write {{a name}} for anything to fill in each time.')
        }
        rows={9}
        {...bind('text')}
      />
      {isPersona && (
        <>
          <TextArea
            label={trans.__('Opening line')}
            hint={trans.__('Shown in an empty conversation. It is not sent to the model.')}
            rows={2}
            {...bind('opening')}
          />
          <TextArea
            label={trans.__('Suggested questions')}
            hint={trans.__('One on each line.')}
            error={errors.suggestions}
            value={prompt.suggestions.join('\n')}
            onChange={lines => onChange({ ...prompt, suggestions: lines.split('\n') })}
          />
        </>
      )}
    </FormScreen>
  );
}
