import { clsx } from 'clsx';
import { useLayoutEffect, useRef, useState, type ReactNode, type RefObject, type SubmitEvent } from 'react';
import { Button, type ButtonLook } from './button.tsx';
import { inSentences, isOfField, violationsOf } from './explain.ts';
import { FormError } from './fields.tsx';
import { ErrorNotice, Notice } from './notice.tsx';

export interface FormProps extends ButtonLook {
  /** What `useCommand` gives. */
  command: { isPending: boolean; error: Error | null };
  onSubmit: () => unknown;
  /** Names the consequence. */
  submitLabel: string;
  disabledReason?: string;
  onCancel?: () => void;
  cancelLabel?: string;
  className?: string;
  children?: ReactNode;
}

/** Says what no field of the form says beside itself, and takes the person to the first field that is at fault. */
function RestOfError({
  form,
  error,
}: {
  form: RefObject<HTMLFormElement | null>;
  error: Error | null;
}): ReactNode {
  const [names, setNames] = useState<string[]>([]);
  useLayoutEffect(() => {
    if (violationsOf(error).length === 0) return;
    const fields = [...(form.current?.querySelectorAll<HTMLInputElement>('[aria-invalid=true]') ?? [])];
    setNames(fields.map(({ name }) => name));
    for (const field of fields) field.closest('details')?.setAttribute('open', '');
    fields[0]?.focus();
    // Its message is below it, and may be out of sight even when the field is not.
    fields[0]?.scrollIntoView({ block: 'center' });
  }, [form, error]);

  const violations = violationsOf(error);
  if (violations.length === 0) return <ErrorNotice error={error} />;
  const rest = violations.filter((each) => !names.some((name) => isOfField(each, name)));
  return rest.length > 0 && <Notice tone="bad">{inSentences(rest)}</Notice>;
}

/** Fields, then the error if there is one, then the buttons. A failure keeps all that was typed. */
export function Form({
  command,
  onSubmit,
  submitLabel,
  variant = 'primary',
  size,
  disabledReason,
  onCancel,
  cancelLabel = 'Cancel',
  className,
  children,
}: FormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // React would also hand this to a form that a dialog's portal sits inside.
    event.stopPropagation();
    if (!command.isPending && !disabledReason) onSubmit();
  }
  return (
    <form ref={form} onSubmit={submit} className={clsx('flex flex-col gap-3', className)}>
      <FormError value={command.error}>{children}</FormError>
      <RestOfError form={form} error={command.error} />
      <div className="flex flex-wrap justify-end gap-2">
        {onCancel && (
          <Button size={size} onClick={onCancel}>
            {cancelLabel}
          </Button>
        )}
        <Button
          type="submit"
          variant={variant}
          size={size}
          isPending={command.isPending}
          disabledReason={disabledReason}
        >
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}
