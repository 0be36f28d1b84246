import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { CopyButton } from './copy-button.tsx';
import { Dialog } from './dialog.tsx';
import { Field } from './fields.tsx';
import { Notice } from './notice.tsx';

interface ShownOnceProps {
  title: string;
  label: string;
  /** Null when the first reply was lost: the server does not repeat a secret. */
  secret: string | null;
  /** How to get another. */
  ifLost: string;
  onClose: () => void;
  children: ReactNode;
}

/** A secret to copy now. Only its own button closes it, so that a stray click or key cannot lose the secret. */
export function ShownOnceDialog({
  title,
  label,
  secret,
  ifLost,
  onClose,
  children,
}: ShownOnceProps): ReactNode {
  return (
    <Dialog title={title} description={children}>
      {secret === null ? (
        <Notice tone="warn">This was done, but the reply that held the secret was lost. {ifLost}</Notice>
      ) : (
        <Field label={label} hint={`It is shown only now. ${ifLost}`}>
          {(wiring) => (
            <div className="flex gap-2">
              <input
                readOnly
                autoFocus
                value={secret}
                onFocus={(event) => event.target.select()}
                className="input h-8 font-mono text-xs"
                {...wiring}
              />
              <CopyButton text={secret} />
            </div>
          )}
        </Field>
      )}
      <div className="mt-4 flex justify-end">
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
