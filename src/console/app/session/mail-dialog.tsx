import { useState, type ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import type { Option } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import type { MailOften } from '#generated/api.ts';

const CHOICES: Option<MailOften>[] = [
  { value: 'at_once', label: 'At once' },
  { value: 'daily', label: 'Once a day' },
  { value: 'never', label: 'Never' },
];

export function MailDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { mail = 'at_once', email } = useMe();
  const [often, choose] = useState(mail);
  const command = useCommand('/me/mail');
  return (
    <FormDialog
      title="E-mail"
      description={`When something waits for you, a link to it goes to ${email}.`}
      submitLabel="Save"
      command={command}
      onSubmit={async () => (await command.run({ body: { often } })) && onClose()}
      onClose={onClose}
    >
      <Segmented label="How often" options={CHOICES} value={often} onChange={choose} />
    </FormDialog>
  );
}
