import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AccountLink, Actor } from '#generated/api.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { type ButtonLook } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { LinkDialog } from './link-dialog.tsx';
import { useAccount } from './sign-in-method.tsx';

type Person = Pick<Actor, 'id' | 'name'>;

function ResetDialog({
  person,
  hasPassword,
  onClose,
}: {
  person: Person;
  hasPassword: boolean;
  onClose: () => void;
}): ReactNode {
  const reset = useCommand('/control/accounts/{id}/reset');
  const [issued, setIssued] = useState<AccountLink>();
  if (issued) return <LinkDialog name={person.name} issued={issued} onClose={onClose} />;
  return (
    <FormDialog
      title={hasPassword ? `Reset the password of ${person.name}?` : `Make a new link for ${person.name}?`}
      description={
        hasPassword
          ? 'Their password and their tokens stop working now, and they are signed out everywhere. You get a one-time link with which they choose a new one.'
          : 'Any earlier link stops working.'
      }
      submitLabel={hasPassword ? 'Reset the password and sign them out' : 'Make a new link'}
      variant={hasPassword ? 'danger' : 'primary'}
      command={reset}
      onSubmit={async () => setIssued(await reset.run({ params: { path: { id: person.id } } }))}
      onClose={onClose}
    />
  );
}

export function ResetButton({ person, ...look }: ButtonLook & { person: Person }): ReactNode {
  const method = useAccount(person.id)?.method;
  const reasons = [
    useMissingRole('resetAccount'),
    useMe().id === person.id && 'Change your own password from your account menu.',
    method === 'oidc' && 'They sign in through your provider, and have no password here.',
  ];
  if (!method) return null;
  return (
    <DialogButton
      icon={KeyRound}
      disabledReason={reasons.find((reason): reason is string => Boolean(reason))}
      dialog={(close) => <ResetDialog person={person} hasPassword={method === 'password'} onClose={close} />}
      {...look}
    >
      {method === 'password' || method === 'oidc' ? 'Reset password' : 'New link'}
    </DialogButton>
  );
}
