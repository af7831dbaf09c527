/** The frames of forms: a screen with Save and Cancel, and a dialog with one action. */

import type { FormEvent, ReactNode } from 'react';
import { usePanel } from '../state/hooks';
import { Button } from './buttons';
import { Dialog, Screen } from './frames';

/** Asks first if leaving would lose what the user typed. */
export function useLeave(changed: boolean, leave: () => void): () => Promise<void> {
  const { trans, dialogs } = usePanel();
  return async () => {
    const question = { title: trans.__('Discard your changes?'), action: trans.__('Discard'), danger: true };
    if (!changed || (await dialogs.confirm(question))) {
      leave();
    }
  };
}

interface FormProps {
  title: string;
  /** The label of the button that submits. */
  action: string;
  disabled?: boolean;
  onSubmit(): unknown;
  onClose(): void;
  children: ReactNode;
}

/** It closes once `onSubmit` has succeeded. */
export function FormScreen(props: FormProps & { changed: boolean }) {
  const { trans } = usePanel();
  const { title, action, disabled, changed, onSubmit, onClose, children } = props;
  const leave = useLeave(changed, onClose);
  const footer = (
    <>
      <Button kind="primary" disabled={disabled} onClick={() => Promise.resolve(onSubmit()).then(onClose)}>
        {action}
      </Button>
      <Button onClick={leave}>{trans.__('Cancel')}</Button>
    </>
  );
  return (
    <Screen title={title} footer={footer} onBack={leave}>
      {children}
    </Screen>
  );
}

/** What `onSubmit` throws is shown in the panel. */
export function FormDialog(props: FormProps & { danger?: boolean; className?: string }) {
  const { trans, notices } = usePanel();
  const { title, action, disabled, danger, className = '', onSubmit, onClose, children } = props;
  function submit(event: FormEvent) {
    event.preventDefault();
    void notices.attempt(onSubmit);
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form className={`hc-form ${className}`} onSubmit={submit}>
        {children}
        <div className="hc-buttons">
          <Button onClick={onClose}>{trans.__('Cancel')}</Button>
          <Button type="submit" kind={danger ? 'danger' : 'primary'} disabled={disabled}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
