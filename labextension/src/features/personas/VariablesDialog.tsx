/** Asks for the `{{variables}}` of the persona or template that was just chosen. */

import { type KeyboardEvent, useState } from 'react';
import { messageOf } from '../../errors';
import { usePanel, usePerPanel, useStore } from '../../state';
import { Dialog, Notice, TextArea } from '../../ui';
import { type Prompt, promptsOf, variablesOf } from './prompts';

export function VariablesDialog() {
  const { prompt } = useStore(usePerPanel(promptsOf).filling);
  return prompt && <VariablesForm prompt={prompt} />;
}

function VariablesForm({ prompt }: { prompt: Prompt }) {
  const { trans, draft } = usePanel();
  const [values, setValues] = useState(new Map<string, string>());
  const [error, setError] = useState('');
  const { apply, filling } = usePerPanel(promptsOf);
  const close = () => filling.set({ prompt: null });

  function submit() {
    apply(prompt, values).then(
      () => {
        close();
        setTimeout(() => draft.focus()); // the page is inert until the dialog has gone
      },
      fault => setError(messageOf(fault))
    );
  }

  // As in the message box: Enter goes on, and Shift+Enter breaks the line.
  function keyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      const form = event.currentTarget.form!;
      const fields = [...form.querySelectorAll('textarea')];
      const next = fields[fields.indexOf(event.currentTarget) + 1];
      return next ? next.focus() : form.requestSubmit();
    }
  }

  const action = prompt.kind === 'template' ? trans.__('Insert') : trans.__('Use');
  return (
    <Dialog title={prompt.name} action={action} className="hc-variables" onSubmit={submit} onClose={close}>
      {variablesOf(prompt).map(name => (
        <TextArea
          key={name}
          label={name.replaceAll('_', ' ')}
          rows={2}
          value={values.get(name) ?? ''}
          onChange={value => setValues(new Map(values).set(name, value))}
          onKeyDown={keyDown}
        />
      ))}
      <div className="hc-hint hc-prompt-text">{prompt.text}</div>
      {error && <Notice kind="error">{error}</Notice>}
    </Dialog>
  );
}
