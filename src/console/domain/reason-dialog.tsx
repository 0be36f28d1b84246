import type { ComponentProps, ReactNode } from 'react';
import { useDraft } from '#console/api/use-draft.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { ReasonField } from '#console/ui/fields.tsx';

interface ReasonDialogProps extends Omit<ComponentProps<typeof FormDialog>, 'onSubmit'> {
  draftName: string;
  label?: string;
  /** Gives undefined if the command failed. */
  run: (reason: string) => Promise<unknown>;
  onClose: () => void;
}

export function ReasonDialog({
  draftName,
  label = 'Reason',
  run,
  children,
  ...dialog
}: ReasonDialogProps): ReactNode {
  const [reason, setReason, discardReason] = useDraft(draftName, '');
  async function submit(): Promise<void> {
    if (!(await run(reason))) return;
    discardReason();
    dialog.onClose();
  }
  return (
    <FormDialog onSubmit={submit} {...dialog}>
      <ReasonField label={label} value={reason} onChange={setReason} />
      {children}
    </FormDialog>
  );
}
