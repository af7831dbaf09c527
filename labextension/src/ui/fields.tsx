/** Form fields, each with its label, and perhaps a hint and an error. Stack them in a `<form className="hc-form">`. */

import { type ChangeEvent, type ComponentProps, type ReactNode, useId, useRef } from 'react';
import type { Profile } from '../client/wire.generated';
import { usePanel } from '../state/hooks';
import { locale } from './format';
import { Wording } from './Wording';

interface Labelled {
  label: string;
  hint?: ReactNode;
  error?: string | null;
}

type Props<Attributes> = Labelled & Omit<Attributes, 'onChange'> & { onChange(value: string): void };

export function TextField({ label, hint, error, onChange, ...rest }: Props<ComponentProps<'input'>>) {
  return (
    <Field {...{ label, hint, error }}>
      {control => <input {...control} {...rest} onChange={event => onChange(event.target.value)} />}
    </Field>
  );
}

/** `read` is the number that the text stands for. It is said back, unless the text is just that number. */
export function NumberField({ read, hint, ...rest }: Props<ComponentProps<'input'>> & { read: number | null }) {
  const { trans } = usePanel();
  const plain = read === null || Number.isNaN(read) || Number(rest.value) === read;
  const reading = !plain && trans.__('Read as %1.', read.toLocaleString(locale(), { maximumFractionDigits: 20 }));
  return (
    <TextField
      {...rest}
      hint={
        <>
          {reading && <div className="hc-strong">{reading}</div>}
          {hint}
        </>
      }
    />
  );
}

export function TextArea({ label, hint, error, onChange, ...rest }: Props<ComponentProps<'textarea'>>) {
  return (
    <Field {...{ label, hint, error }}>
      {control => <textarea rows={4} {...control} {...rest} onChange={event => onChange(event.target.value)} />}
    </Field>
  );
}

/** Takes `<option>`s as children. */
export function Select({ label, hint, error, onChange, ...rest }: Props<ComponentProps<'select'>>) {
  return (
    <Field {...{ label, hint, error }}>
      {control => <select {...control} {...rest} onChange={event => onChange(event.target.value)} />}
    </Field>
  );
}

/** `brief` leaves out their models. */
export function ProfileOptions({ profiles, brief }: { profiles: Profile[]; brief?: boolean }) {
  return profiles.map(({ id, name, model }) => (
    <option key={id} value={id}>
      {brief || name === model ? name : `${name} · ${model}`}
    </option>
  ));
}

/** What a select shows while the profile that was chosen is gone. It cannot be chosen itself. */
export function NoProfileOption({ value = '' }: { value?: string }) {
  const { trans } = usePanel();
  return (
    <option value={value} disabled>
      {trans.__('Choose a profile')}
    </option>
  );
}

type CheckboxProps = Omit<Labelled, 'error'> & { checked: boolean; disabled?: boolean; onChange(on: boolean): void };

export function Checkbox({ label, hint, onChange, ...rest }: CheckboxProps) {
  const id = useId();
  return (
    <div className="hc-field">
      <label className="hc-checkbox">
        <input type="checkbox" aria-describedby={id} {...rest} onChange={event => onChange(event.target.checked)} />
        {label}
      </label>
      <div id={id} className="hc-hint">
        {hint}
      </div>
    </div>
  );
}

/** A box above a list, which narrows it. */
export function Filter({ label, value, onChange }: { label: string; value: string; onChange(value: string): void }) {
  return (
    <input
      type="search"
      className="hc-input"
      aria-label={label}
      placeholder={label}
      maxLength={500}
      value={value}
      onChange={event => onChange(event.target.value)}
    />
  );
}

/** Draw `input`, which is unseen, and call `choose` at a click. */
export function useFileChooser(take: (files: File[]) => unknown, accept?: string) {
  const ref = useRef<HTMLInputElement>(null);
  function change({ target }: ChangeEvent<HTMLInputElement>) {
    take([...(target.files ?? [])]);
    target.value = ''; // so that the same file, mended, can be chosen again
  }
  const input = <input ref={ref} type="file" hidden multiple accept={accept} onChange={change} />;
  return { input, choose: () => ref.current?.click() };
}

/** A group of fields under a heading. */
export function Section({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }) {
  const id = useId();
  return (
    <div className="hc-form hc-section" role="group" aria-labelledby={id}>
      <div>
        <h3 id={id}>{title}</h3>
        {hint && <div className="hc-hint">{hint}</div>}
      </div>
      {children}
    </div>
  );
}

interface Control {
  id: string;
  className: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

/** The frame of a field, for a control of your own. */
export function Field({ label, hint, error, children }: Labelled & { children(control: Control): ReactNode }) {
  const id = useId();
  return (
    <div className="hc-field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: 'hc-input', 'aria-describedby': `${id}-hint`, 'aria-invalid': !!error })}
      <div id={`${id}-hint`} className={error ? 'hc-hint hc-danger' : 'hc-hint'}>
        {error ? <Wording text={error} /> : hint}
      </div>
    </div>
  );
}
