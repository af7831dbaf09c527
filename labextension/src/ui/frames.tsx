/** What stands around content: a screen, a fold, a notice, and the slots that features fill. */

import { Component, type ComponentType, type ReactNode, Suspense, useState } from 'react';
import { messageOf } from '../errors';
import type { Slots } from '../feature';
import { usePanel } from '../state/hooks';
import { Button, IconButton } from './buttons';
import { Icon, type IconName } from './Icon';
import { useKeptPlace } from './place';
import { Wording } from './Wording';

interface ScreenProps {
  title: string;
  /** Icon buttons at the right of the header. */
  actions?: ReactNode;
  /** Stays in sight under the scrolling body. */
  footer?: ReactNode;
  /** A `form` stacks and spaces its content. `flush` has no padding and no scrolling: the content does its own. */
  layout?: 'form' | 'plain' | 'flush';
  /** Why its content could not be fetched. */
  error?: string;
  /** It opens scrolled to where the reader left it. */
  keepsPlace?: boolean;
  onBack?(): unknown;
  children: ReactNode;
}

export function Screen({ title, actions, footer, layout = 'form', error, keepsPlace, onBack, children }: ScreenProps) {
  const { trans, navigation } = usePanel();
  const body = useKeptPlace(keepsPlace ? title : null);
  const content = (
    <>
      <FetchError error={error} />
      {children}
    </>
  );
  return (
    <section className="hc-screen" aria-label={title}>
      <div className="hc-header">
        <IconButton icon="back" label={trans.__('Back')} onClick={onBack ?? (() => navigation.back())} />
        <h2 className="hc-ellipsis">{title}</h2>
        {actions}
      </div>
      <div ref={body} className={layout === 'flush' ? 'hc-screen' : 'hc-screen-body'}>
        {layout === 'form' ? <div className="hc-form">{content}</div> : content}
      </div>
      {footer && <div className="hc-buttons hc-screen-footer">{footer}</div>}
    </section>
  );
}

interface FoldProps {
  summary: ReactNode;
  icon?: IconName;
  className?: string;
  /** Mounted only while it is unfolded. */
  children: ReactNode;
}

export function Fold({ summary, icon, className = '', children }: FoldProps) {
  const [open, setOpen] = useState(false);
  return (
    <div className={`hc-fold ${className}`}>
      <button type="button" className="hc-fold-summary" aria-expanded={open} onClick={() => setOpen(!open)}>
        {icon && <Icon name={icon} />}
        {summary}
        <Icon name={open ? 'down' : 'right'} />
      </button>
      {open && <div className="hc-stack hc-fold-body">{children}</div>}
    </div>
  );
}

interface NoticeProps {
  kind?: 'info' | 'success' | 'warning' | 'error';
  children: ReactNode;
  /** Buttons under the text. */
  actions?: ReactNode;
  onDismiss?(): void;
}

export function Notice({ kind = 'info', children, actions, onDismiss }: NoticeProps) {
  const { trans } = usePanel();
  return (
    <div className={`hc-notice hc-notice-${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <Icon name={kind === 'success' ? 'check' : kind} />
      <div className="hc-notice-text">
        {typeof children === 'string' ? <Wording text={children} /> : children}
        {actions && <div className="hc-buttons">{actions}</div>}
      </div>
      {onDismiss && <IconButton icon="close" label={trans.__('Dismiss')} onClick={onDismiss} />}
    </div>
  );
}

/** Why something could not be fetched, if it could not. */
export function FetchError({ error, retry }: { error: string | undefined; retry?(): unknown }) {
  const { trans } = usePanel();
  const button = retry && <Button onClick={retry}>{trans.__('Try again')}</Button>;
  return (
    error && (
      <Notice kind="error" actions={button}>
        {error}
      </Notice>
    )
  );
}

/** Stands in for the answer of a service that may well be down: a spinner, or why there is none. */
export function Awaited({ data, error }: { data: unknown; error: string | undefined }) {
  return error ? <Notice kind="warning">{error}</Notice> : !data && <Spinner />;
}

export function Spinner() {
  return <span className="hc-spinner" aria-hidden="true" />;
}

/** Draws what each feature has for one slot. */
export function Slot<Name extends keyof Slots>({ name, ...props }: { name: Name } & Slots[Name]) {
  const { features } = usePanel();
  return features.all.map((feature, index) => {
    const View = feature[name] as ComponentType<object> | undefined;
    return (
      View && (
        <Contained key={index}>
          <View {...props} />
        </Contained>
      )
    );
  });
}

/** Lets its content be `lazy`, and keeps a fault in it from blanking the panel. */
export class Contained extends Component<{ children: ReactNode }, { fault: string | null }> {
  state = { fault: null };

  static getDerivedStateFromError(error: unknown) {
    return { fault: messageOf(error) };
  }

  render() {
    const { fault } = this.state;
    return fault === null ? <Suspense>{this.props.children}</Suspense> : <Notice kind="error">{fault}</Notice>;
  }
}
