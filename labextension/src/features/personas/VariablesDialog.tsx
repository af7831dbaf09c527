/** Asks for the `{{variables}}` of the persona or template that was just chosen. */

import { type KeyboardEvent, useRef, useState } from 'react';
import { messageOf } from '../../errors';
import { usePanel, usePerPanel, useStore } from '../../state';
import { Dialog, Notice, TextArea, useUnsaved } from '../../ui';
import { type Prompt, promptsOf, variablesOf } from './prompts';

export function VariablesDialog() {
  const { prompt } = useStore(usePerPanel(promptsOf).filling);
  return prompt && <VariablesForm prompt={prompt} />;
}

function VariablesForm({ prompt }: { prompt: Prompt }) {
  const { trans, draft } = usePanel();
  const [typed, setTyped] = useUnsaved<[string, string][]>(`variables:${prompt.id ?? prompt.name}`);
  const values = new Map(typed);
  const [checked, setChecked] = useState(false);
  const [error, setError] = useState('');
  const { apply, filling } = usePerPanel(promptsOf);
  const close = () => filling.set({ prompt: null });
  const discard = () => setTyped(undefined);
  const isEmpty = (name: string) => !values.get(name)?.trim();
  const fields = useRef<HTMLDivElement>(null);

  function submit() {
    const empty = variablesOf(prompt).findIndex(isEmpty);
    if (empty >= 0) {
      setChecked(true);
      return fields.current!.querySelectorAll('textarea')[empty].focus();
    }
    apply(prompt, values).then(
      () => {
        discard();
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
      const inputs = [...form.querySelectorAll('textarea')];
      const next = inputs[inputs.indexOf(event.currentTarget) + 1];
      return next ? next.focus() : form.requestSubmit();
    }
  }

  const action = prompt.kind === 'template' ? trans.__('Insert') : trans.__('Use');
  return (
    <Dialog
      title={prompt.name}
      action={action}
      className="hc-variables"
      onSubmit={submit}
      onDiscard={discard}
      onClose={close}
    >
      <div ref={fields} className="hc-form">
        {variablesOf(prompt).map(name => (
          <TextArea
            key={name}
            label={name.replaceAll('_', ' ')}
            rows={2}
            value={values.get(name) ?? ''}
            error={checked && isEmpty(name) ? trans.__('Fill this in.') : null}
            onChange={value => setTyped([...new Map(values).set(name, value)])}
            onKeyDown={keyDown}
          />
        ))}
      </div>
      <div className="hc-hint hc-prompt-text">{prompt.text}</div>
      {error && <Notice kind="error">{error}</Notice>}
    </Dialog>
  );
}
