/** Buttons and chips. A click's failure is shown in the panel, and a button ignores clicks until its action has ended. */

import { type ButtonHTMLAttributes, type MouseEvent, type ReactNode, useContext, useEffect, useState } from 'react';
import { usePanel } from '../state/hooks';
import { ReadingContext } from './Consent';
import { Icon, type IconName } from './Icon';

type ActionProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick'> & {
  onClick?(event: MouseEvent<HTMLButtonElement>): unknown;
};

type ButtonProps = ActionProps & { kind?: 'plain' | 'primary' | 'danger' | 'quiet'; icon?: IconName };

export function Button({ kind = 'plain', icon, children, className = '', ...rest }: ButtonProps) {
  return (
    <Action className={`hc-button hc-button-${kind} ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </Action>
  );
}

export function IconButton({ icon, label, className = '', ...rest }: ActionProps & { icon: IconName; label: string }) {
  return (
    <Action className={`hc-icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </Action>
  );
}

/** Reads as part of a sentence. */
export function LinkButton(props: ActionProps) {
  return <Action className="hc-link-button" {...props} />;
}

export function CopyButton({ text, label }: { text: string; label?: string }) {
  const { trans } = usePanel();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      icon={copied ? 'check' : 'copy'}
      label={copied ? trans.__('Copied') : (label ?? trans.__('Copy'))}
      onClick={() => copyText(text).then(() => setCopied(true))}
    />
  );
}

interface ChipProps {
  icon?: IconName;
  children: string;
  /** Dimmed, after the label: a size, say. */
  detail?: ReactNode;
  title?: string;
  pressed?: boolean;
  onClick?(): unknown;
  onRemove?(): unknown;
}

/** Put chips in a `<div className="hc-chips">`. */
export function Chip({ icon, children, detail, title, pressed, onClick, onRemove }: ChipProps) {
  const { trans } = usePanel();
  const content = (
    <>
      {icon && <Icon name={icon} />}
      <span className="hc-ellipsis">{children}</span>
      {detail && <span className="hc-chip-detail">{detail}</span>}
    </>
  );
  return (
    <span className="hc-chip" title={title ?? children}>
      {onClick ? (
        <Action className="hc-chip-body" aria-pressed={pressed} onClick={onClick}>
          {content}
        </Action>
      ) : (
        <span className="hc-chip-body">{content}</span>
      )}
      {onRemove && <IconButton icon="close" label={trans.__('Remove %1', children)} onClick={onRemove} />}
    </span>
  );
}

export async function copyText(text: string): Promise<void> {
  if (window.isSecureContext) {
    return navigator.clipboard.writeText(text);
  }
  // A team's server is often on plain HTTP, where there is no clipboard API.
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill, { once: true, capture: true });
  document.execCommand('copy');
}

function Action({ onClick, ...rest }: ActionProps) {
  const { notices } = usePanel();
  const [busy, setBusy] = useState(false);
  const reading = useContext(ReadingContext);
  function click(event: MouseEvent<HTMLButtonElement>) {
    async function act() {
      const result = busy ? undefined : onClick?.(event);
      if (result instanceof Promise) {
        setBusy(true);
        await result.finally(() => setBusy(false));
      }
    }
    // Whoever copies a setting from the notice has yet to read where it goes.
    return event.currentTarget.closest('.hc-panel-notice') ? notices.attempt(act) : notices.press(act);
  }
  // Not `disabled` while busy or unread, which would drop the keyboard's focus.
  return (
    <button
      type="button"
      aria-busy={busy || undefined}
      aria-disabled={reading || undefined}
      onClick={click}
      {...rest}
    />
  );
}
