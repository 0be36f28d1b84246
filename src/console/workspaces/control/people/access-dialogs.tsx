import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Role, RoleHolder } from '#generated/api.ts';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextField } from '#console/ui/fields.tsx';

const STAFF_ROLE_OPTIONS: { value: Role; label: string; hint: string }[] = [
  { value: 'engineer', label: 'Engineer', hint: 'Works cases and answers agents' },
  { value: 'approver', label: 'Approver', hint: 'Decides gates, batches and versions' },
  { value: 'admin', label: 'Admin', hint: 'Runs Control and releases a stop' },
  { value: 'auditor', label: 'Auditor', hint: 'Reads everything, changes nothing' },
];

interface HolderDialogProps {
  holder: RoleHolder;
  onClose: () => void;
}

export function RolesDialog({ holder, onClose }: HolderDialogProps): ReactNode {
  const command = useCommand('/control/roles');
  const [body, setBody] = useState({
    principal_id: holder.id,
    row_version: holder.row_version,
    roles: holder.roles,
  });
  return (
    <FormDialog
      title={`Roles of ${holder.name}`}
      description="A change applies at once, on pages that they have open too."
      command={command}
      submitLabel="Save the roles"
      disabledReason={
        body.roles.length === 0 ? 'Choose a role. To take all access away, disable them.' : undefined
      }
      onSubmit={async () => (await command.run({ body })) && onClose()}
      onClose={onClose}
    >
      <CheckboxGroup
        label="Roles"
        options={STAFF_ROLE_OPTIONS}
        value={body.roles}
        onChange={(roles) => setBody({ ...body, roles })}
      />
    </FormDialog>
  );
}

export function DetailsDialog({ holder, onClose }: HolderDialogProps): ReactNode {
  const command = useCommand('/control/roles/{id}/details');
  const [{ id, kind, row_version }] = useState(holder);
  const [details, setDetails] = useState({ name: holder.name, email: holder.email ?? '' });
  const bind = binderOf(details, setDetails);
  const body = { row_version, name: details.name, email: details.email || undefined };
  return (
    <FormDialog
      title={`Details of ${holder.name}`}
      description="A new name shows on all that they have done. The ledger holds only their id."
      command={command}
      submitLabel="Save the details"
      onSubmit={async () => (await command.run({ params: { path: { id } }, body })) && onClose()}
      onClose={onClose}
    >
      <TextField autoFocus required label="Name" maxLength={200} {...bind('name')} />
      {kind === 'person' && (
        <TextField
          required={holder.email !== null}
          inputMode="email"
          label="E-mail"
          hint="They sign in with it. Changing it ends any link that they have not used yet."
          {...bind('email')}
        />
      )}
    </FormDialog>
  );
}

export function AccessDialog({ holder, onClose }: HolderDialogProps): ReactNode {
  const command = useCommand('/control/roles/{id}/access');
  const [{ id, name, row_version, disabled_at }] = useState(holder);
  const disabled = disabled_at === null;
  return (
    <FormDialog
      title={`${disabled ? 'Disable' : 'Enable'} ${name}?`}
      description={
        disabled
          ? 'Their sign-ins and tokens end at once. What they did stays in the ledger.'
          : 'Their roles come back. Their old sign-ins, tokens and links do not.'
      }
      command={command}
      variant={disabled ? 'danger' : 'primary'}
      submitLabel={disabled ? 'Disable and end all access' : 'Enable'}
      onSubmit={async () =>
        (await command.run({ params: { path: { id } }, body: { row_version, disabled } })) && onClose()
      }
      onClose={onClose}
    />
  );
}

export function VerifierDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const command = useCommand('/control/verifiers');
  const [name, setName] = useState('');
  async function submit(): Promise<void> {
    const added = await command.run({ body: { name } });
    if (added) await navigate({ to: '/control/people/$id', params: { id: added.id } });
  }
  return (
    <FormDialog
      title="Add a verifier"
      description="A system, such as a build server, whose evidence counts as independent. Keep its token away from agents."
      command={command}
      submitLabel="Add the verifier"
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        name="name"
        label="Name"
        maxLength={200}
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}
