import { clsx } from 'clsx';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Form, type FormProps } from './form.tsx';

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, onClose, wide, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay
      isOpen
      isDismissable={Boolean(onClose)}
      onOpenChange={() => onClose?.()}
      className="fixed inset-0 z-50 flex items-start justify-center overflow-y-auto bg-scrim p-3 sm:pt-[12vh]"
    >
      <Modal
        className={clsx('w-full rounded-xl border bg-raised shadow-pop', wide ? 'max-w-3xl' : 'max-w-lg')}
      >
        <AriaDialog className="relative p-5 outline-none">
          <Heading slot="title" className="pr-8 text-base font-semibold">
            {title}
          </Heading>
          {description && <p className="mt-1 text-muted">{description}</p>}
          <div className="mt-4">{children}</div>
          {onClose && (
            <button
              type="button"
              aria-label="Close"
              onClick={onClose}
              className="absolute top-4 right-4 rounded-md p-1.5 text-muted hover:bg-hover"
            >
              <X aria-hidden className="size-4" />
            </button>
          )}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export function FormDialog({
  title,
  description,
  wide,
  onClose,
  ...form
}: Omit<DialogProps, 'children'> & FormProps): ReactNode {
  return (
    <Dialog {...{ title, description, wide, onClose }}>
      <Form onCancel={onClose} {...form} />
    </Dialog>
  );
}
