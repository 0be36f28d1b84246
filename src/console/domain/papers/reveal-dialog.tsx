import { useState, type ReactNode } from 'react';
import { useCommand } from '#console/api/use-command.ts';
import { Dialog } from '#console/ui/dialog.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { RevealForm } from './reveal-form.tsx';

export function RevealDialog({
  id,
  caseId,
  onClose,
}: {
  id: string;
  caseId?: string;
  onClose: () => void;
}): ReactNode {
  const command = useCommand('/handles/{id}/reveal');
  const [value, setValue] = useState<string | null>();

  async function reveal(reason: string): Promise<void> {
    setValue((await command.run({ params: { path: { id } }, body: { reason, case_id: caseId } }))?.value);
  }

  return (
    <Dialog
      title={`Reveal ${id}`}
      description="The case will show that you revealed it, and why."
      onClose={onClose}
    >
      {value ? (
        <Notice
          title={
            <span className="font-mono text-base select-all">
              <Text>{value}</Text>
            </span>
          }
        >
          It is hidden again when you close this.
        </Notice>
      ) : (
        <RevealForm command={command} onReveal={reveal} onCancel={onClose}>
          {value === null && (
            <Notice tone="warn">That was recorded, but the reply was lost. Reveal it again.</Notice>
          )}
        </RevealForm>
      )}
    </Dialog>
  );
}
