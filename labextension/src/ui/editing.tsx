/** The frames of forms: a screen with Save and Cancel, and a dialog. */

import { type FormEvent, type ReactNode, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { usePanel } from '../state/hooks';
import { Button } from './buttons';
import { Consent } from './Consent';
import { Screen } from './frames';

/**
 * What is typed into a form, which is undefined while nothing is. It outlives the form and a reload, until it is set to
 * undefined. Begin the topic with a conversation's id if it should go with that. Never give it a secret.
 */
export function useUnsaved<T>(topic: string): [T | undefined, (value: T | undefined) => void] {
  const { unsent, navigation } = usePanel();
  const [shown, show] = useState<{ topic: string; value?: T }>();
  const kept = useMemo(() => unsent.read<T>(`form:${topic}`), [unsent, topic]);
  const change = useCallback(
    (value: T | undefined) => {
      show({ topic, value });
      unsent.write(`form:${topic}`, value);
      navigation.stay(value !== undefined);
    },
    [unsent, navigation, topic]
  );
  return [shown?.topic === topic ? shown.value : kept, change];
}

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
  action?: string;
  disabled?: boolean;
  onSubmit?(): unknown;
  onClose(): void;
  children: ReactNode;
}

/** It closes once `onSubmit` has succeeded. */
export function FormScreen(props: Required<FormProps> & { changed: boolean }) {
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

interface DialogProps extends FormProps {
  danger?: boolean;
  /** It asks for the user's agreement, so it takes no answer before it could be read. */
  consent?: boolean;
  /** A further button. */
  alternative?: ReactNode;
  className?: string;
  /** Cancel was pressed. Escape only closes it, since a slip of that key must lose nothing. */
  onDiscard?(): void;
}

/** A modal, open while it is mounted. With no `action` it can only be closed. For a plain question, use `dialogs`. */
export function Dialog(props: DialogProps) {
  const { trans, notices } = usePanel();
  const { title, action, disabled, danger, consent, alternative, className = '', children } = props;
  const { onSubmit, onDiscard, onClose } = props;
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => openWithPanel(ref.current!), []);
  function submit(event: FormEvent) {
    event.preventDefault();
    void notices.attempt(() => onSubmit?.());
  }
  function cancel() {
    onDiscard?.();
    onClose();
  }
  const Buttons = consent ? Consent : 'div';
  return (
    <dialog ref={ref} className="hc-card hc-dialog" aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      <form className={`hc-form ${className}`} onSubmit={submit}>
        {children}
        <Buttons className="hc-buttons">
          <Button onClick={cancel}>{action ? trans.__('Cancel') : trans.__('Close')}</Button>
          {alternative}
          {action && (
            <Button type="submit" kind={danger ? 'danger' : 'primary'} disabled={disabled}>
              {action}
            </Button>
          )}
        </Buttons>
      </form>
    </dialog>
  );
}

/** The modal of a hidden panel would lock the page and show nothing, so it waits until the panel is drawn. */
function openWithPanel(dialog: HTMLDialogElement): () => void {
  const panel = dialog.closest('.hc-root')!;
  const follow = () => (panel.getClientRects().length ? dialog.open || dialog.showModal() : dialog.close());
  const drawn = new ResizeObserver(follow);
  drawn.observe(panel);
  follow();
  return () => {
    drawn.disconnect();
    dialog.close();
  };
}
