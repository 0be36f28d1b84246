import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import {
  createContext,
  use,
  useEffect,
  useId,
  type ChangeEvent,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { countOf } from '#core/text/words.ts';
import { buttonClass } from './button.tsx';
import { isOfField, violationsOf } from './explain.ts';

/** The error of the form around a field. A field shows the violations at and under the pointer `/` + its `name`. */
export const FormError = createContext<Error | null>(null);

interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  name?: string;
  className?: string;
}

type Wiring = Pick<ComponentProps<'input'>, 'id' | 'name' | 'aria-invalid' | 'aria-describedby'>;
type Controlled<Tag extends 'input' | 'textarea' | 'select', Value = string> = FieldProps &
  Omit<ComponentProps<Tag>, 'value' | 'onChange'> & { value: Value; onChange: (value: Value) => void };

export function Field({
  label,
  hideLabel,
  hint,
  name,
  className,
  fault,
  children,
}: FieldProps & {
  /** Follows the label, and keeps the form from being sent. */
  fault?: string;
  children: (wiring: Wiring) => ReactNode;
}): ReactNode {
  const id = useId();
  const wrong = fault ?? violationsOf(use(FormError)).find((each) => isOfField(each, name))?.message;
  const complaint = wrong && `${label} ${wrong}.`;
  const note = complaint ?? hint;
  useEffect(() => {
    const control = document.getElementById(id);
    if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)
      control.setCustomValidity(fault ? `${label} ${fault}.` : '');
  }, [id, label, fault]);
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'font-medium'}>
        {label}
      </label>
      {children({
        id,
        name,
        'aria-invalid': complaint ? true : undefined,
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p
          key={complaint ? 'fault' : 'hint'}
          id={`${id}-note`}
          role={complaint && 'alert'}
          className={clsx('text-xs', complaint ? 'text-bad' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}

/** The browser's own `maxLength` would cut a pasted text without a word. */
function excess(value: string, maxLength = Infinity): string | undefined {
  const over = value.length > maxLength ? [...value].length - maxLength : 0;
  if (over <= 0) return undefined;
  return `is ${countOf(over, 'character')} over the limit of ${maxLength.toLocaleString('en-GB')}`;
}

export function TextField(props: Controlled<'input'>): ReactNode {
  const { label, hideLabel, hint, name, className, onChange, maxLength, ...rest } = props;
  return (
    <Field {...{ label, hideLabel, hint, name, className }} fault={excess(rest.value, maxLength)}>
      {(wiring) => (
        <input
          autoComplete="off"
          className="input h-8"
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

function submitOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

/** Grows with its text. Ctrl/Cmd+Enter submits its form. */
export function TextArea(props: Controlled<'textarea'>): ReactNode {
  const { label, hideLabel, hint, name, className, onChange, rows = 3, maxLength, ...rest } = props;
  return (
    <Field {...{ label, hideLabel, hint, name, className }} fault={excess(rest.value, maxLength)}>
      {(wiring) => (
        <textarea
          rows={rows}
          style={{ minHeight: `calc(${rows}lh + 14px)` }}
          className="input field-sizing-content max-h-64 resize-none py-1.5"
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={submitOnModEnter}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

/** The browser's own select, which is the best one on a phone. */
export function Select<Value extends string>(
  props: Controlled<'select', Value> & { options: readonly Option<Value>[] },
): ReactNode {
  const { label, hideLabel, hint, name, className, onChange, options, ...rest } = props;
  return (
    <Field {...{ label, hideLabel, hint, name, className }}>
      {(wiring) => (
        <div className="relative">
          <select
            className="input h-8 appearance-none truncate pr-7"
            onChange={(event) => onChange(event.target.value as Value)}
            {...wiring}
            {...rest}
          >
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown
            aria-hidden
            className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted"
          />
        </div>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  hideLabel,
  hint,
  className,
  value,
  onChange,
  ...rest
}: Controlled<'input', boolean>): ReactNode {
  return (
    <label className={clsx('flex min-h-6 items-start gap-2 py-0.5', className)}>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
        className="mt-0.5 size-4 shrink-0 accent-accent-solid"
        {...rest}
      />
      <span className={clsx(hideLabel && 'sr-only')}>
        {label}
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function ReasonField(props: Omit<Controlled<'textarea'>, 'label'> & { label?: string }): ReactNode {
  return <TextArea autoFocus required name="reason" label="Reason" maxLength={8000} rows={2} {...props} />;
}

export function FileField({ hint, onChange }: { hint?: string; onChange: (file?: File) => void }): ReactNode {
  const className = `${buttonClass()} file:mr-3 file:text-accent`;
  const choose = (event: ChangeEvent<HTMLInputElement>): void => onChange(event.target.files?.[0]);
  return (
    <Field label="File" hint={hint}>
      {(wiring) => <input required type="file" onChange={choose} className={className} {...wiring} />}
    </Field>
  );
}
