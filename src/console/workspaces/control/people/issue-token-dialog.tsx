import { useState, type ReactNode } from 'react';
import type { IssuedToken, Member } from '#generated/api.ts';
import { API_URL } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextField } from '#console/ui/fields.tsx';
import { ShownOnceDialog } from '#console/ui/shown-once.tsx';

const LIFETIMES = [
  { value: '7', label: 'In 7 days' },
  { value: '30', label: 'In 30 days' },
  { value: '90', label: 'In 90 days' },
  { value: '365', label: 'In a year' },
  { value: '', label: 'Never' },
];

export function IssueTokenDialog({ holder, onClose }: { holder: Member; onClose: () => void }): ReactNode {
  const command = useCommand('/control/tokens');
  const [draft, setDraft] = useState({ label: '', days: '90' });
  const [issued, setIssued] = useState<IssuedToken>();
  const bind = binderOf(draft, setDraft);
  const body = {
    principal_id: holder.id,
    label: draft.label,
    expires_in_days: Number(draft.days) || undefined,
  };

  if (issued) {
    return (
      <ShownOnceDialog
        title="Copy the token now"
        label="Token"
        secret={issued.secret}
        ifLost={`If it is lost, revoke ${issued.token.id} and issue another.`}
        onClose={onClose}
      >
        Send it as a bearer token to <code className="font-mono text-xs">{API_URL}</code>
      </ShownOnceDialog>
    );
  }
  return (
    <FormDialog
      title={`New token for ${holder.name}`}
      command={command}
      submitLabel="Issue the token"
      onSubmit={async () => setIssued(await command.run({ body }))}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        label="Label"
        hint="Where it will be used, so that you know later what revoking it stops."
        maxLength={200}
        {...bind('label')}
      />
      <Select label="Expires" options={LIFETIMES} {...bind('days')} />
    </FormDialog>
  );
}
