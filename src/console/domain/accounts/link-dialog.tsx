import type { ReactNode } from 'react';
import type { AccountLink } from '#generated/api.ts';
import { formatExact } from '#console/ui/format-time.ts';
import { ShownOnceDialog } from '#console/ui/shown-once.tsx';

interface LinkDialogProps {
  name: string;
  issued: AccountLink;
  onClose: () => void;
}

export function LinkDialog({ name, issued, onClose }: LinkDialogProps): ReactNode {
  return (
    <ShownOnceDialog
      title={issued.mailed ? `This link is being mailed to ${name}` : `Send this link to ${name}`}
      label="One-time link"
      secret={issued.link}
      ifLost="You can make a new link under People."
      onClose={onClose}
    >
      Whoever opens it chooses the password, so send it privately. It works once, until{' '}
      {formatExact(issued.expires_at)}.
    </ShownOnceDialog>
  );
}
