import { useState, type ReactNode } from 'react';
import { useCommand } from '#console/api/use-command.ts';
import { Dialog } from '#console/ui/dialog.tsx';
import { TextArea } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';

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
  const [reason, setReason] = useState('');
  const [value, setValue] = useState<string | null>();

  async function reveal(): Promise<void> {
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
        <Form command={command} submitLabel="Reveal and record" onSubmit={reveal} onCancel={onClose}>
          <TextArea
            autoFocus
            required
            name="reason"
            label="Reason"
            rows={2}
            maxLength={8000}
            value={reason}
            onChange={setReason}
          />
          {value === null && (
            <Notice tone="warn">That was recorded, but the reply was lost. Reveal it again.</Notice>
          )}
        </Form>
      )}
    </Dialog>
  );
}
