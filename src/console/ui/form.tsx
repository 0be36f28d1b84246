import { clsx } from 'clsx';
import type { ReactNode, SubmitEvent } from 'react';
import { Button, type ButtonLook } from './button.tsx';
import { FormError } from './fields.tsx';
import { ErrorNotice } from './notice.tsx';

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
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // React would also hand this to a form that a dialog's portal sits inside.
    event.stopPropagation();
    if (!command.isPending && !disabledReason) onSubmit();
  }
  return (
    <form onSubmit={submit} className={clsx('flex flex-col gap-3', className)}>
      <FormError value={command.error}>{children}</FormError>
      <ErrorNotice error={command.error} />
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
