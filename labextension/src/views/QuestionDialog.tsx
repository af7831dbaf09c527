/** Puts the question of `dialogs.ask` or `dialogs.confirm` to the user. */

import { useState } from 'react';
import type { OpenQuestion } from '../state/dialogs';
import { FormDialog, TextField } from '../ui';

export function QuestionDialog({ question }: { question: OpenQuestion }) {
  const { title, body, action, danger, input, answer } = question;
  const [text, setText] = useState(input?.value ?? '');
  return (
    <FormDialog {...{ title, action, danger }} onSubmit={() => answer(text)} onClose={() => answer(null)}>
      {body && <div className="hc-question">{body}</div>}
      {input && (
        <TextField label={input.label} value={text} onChange={setText} onFocus={event => event.target.select()} />
      )}
    </FormDialog>
  );
}
