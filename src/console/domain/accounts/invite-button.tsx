import { UserPlus } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { binderOf } from '#console/ui/bind.ts';
import type { ButtonLook } from '#console/ui/button.tsx';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import type { AccountLink, Invitation } from '#generated/api.ts';
import { LinkDialog } from './link-dialog.tsx';

const SIDES = [
  { value: 'staff', label: 'A colleague' },
  { value: 'customer', label: 'A customer' },
];
const ROLES = [
  { value: 'engineer', label: 'Engineer', hint: 'Works cases and answers agents' },
  { value: 'approver', label: 'Approver', hint: 'Decides gates and proposals' },
  { value: 'admin', label: 'Admin', hint: 'Runs Control and publishes' },
  { value: 'auditor', label: 'Auditor', hint: 'Reads everything, changes nothing' },
] as const;
const EMPTY = { side: 'staff', name: '', email: '', organisation: '', roles: [] as Invitation['roles'] };

function OrganisationField(props: { value: string; onChange: (name: string) => void }): ReactNode {
  const listId = useId();
  const customers = api.useQuery('get', '/directory').data?.customers ?? [];
  const isKnown = customers.some(({ name }) => name.toLowerCase() === props.value.trim().toLowerCase());
  const hint =
    isKnown || !props.value
      ? 'They see only the requests of this organisation.'
      : 'This adds a new organisation.';
  return (
    <>
      <TextField label="Organisation" name="organisation" required list={listId} hint={hint} {...props} />
      <datalist id={listId}>
        {customers.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
    </>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [draft, setDraft, discard] = useDraft('invitation', EMPTY);
  const bind = binderOf(draft, setDraft);
  const [sent, setSent] = useState<{ name: string; issued: AccountLink }>();
  const invite = useCommand('/control/invitations');
  const { side, name, email, organisation, roles } = draft;

  async function submit(): Promise<void> {
    const body: Invitation =
      side === 'staff' ? { name, email, roles } : { name, email, organisation, roles: ['customer'] };
    const issued = await invite.run({ body });
    if (!issued) return;
    setSent({ name, issued });
    discard();
  }

  if (sent) return <LinkDialog {...sent} onClose={onClose} />;
  return (
    <FormDialog
      title="Invite a person"
      description="You get a one-time link to pass on. If mail is set up, they get it by e-mail too."
      submitLabel="Create the invitation link"
      disabledReason={side === 'staff' && roles.length === 0 ? 'Choose at least one role.' : undefined}
      command={invite}
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented
        label="Who they are"
        options={SIDES}
        value={side}
        onChange={(side) => setDraft({ ...draft, side })}
      />
      <TextField label="Name" required autoFocus {...bind('name')} />
      <TextField label="E-mail address" inputMode="email" required {...bind('email')} />
      {side === 'staff' ? (
        <CheckboxGroup
          label="Roles"
          options={ROLES}
          value={roles}
          onChange={(roles) => setDraft({ ...draft, roles })}
        />
      ) : (
        <OrganisationField
          value={organisation}
          onChange={(organisation) => setDraft({ ...draft, organisation })}
        />
      )}
    </FormDialog>
  );
}

export function InviteButton(look: ButtonLook): ReactNode {
  return (
    <DialogButton
      variant="primary"
      icon={UserPlus}
      disabledReason={useMissingRole('invitePerson')}
      dialog={(close) => <InviteDialog onClose={close} />}
      {...look}
    >
      Invite a person
    </DialogButton>
  );
}
