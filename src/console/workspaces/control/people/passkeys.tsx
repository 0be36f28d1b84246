import { useMutation } from '@tanstack/react-query';
import { Fingerprint, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { NewPasskey, PasskeyList, RoleHolder } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { agreeTo, makePasskey } from '#console/domain/passkeys/ceremonies.ts';
import { obstacleToPasskeys } from '#console/domain/passkeys/use-signing.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

interface ListProps {
  list: PasskeyList;
  onClose: () => void;
}

/** Each step has a press of its own, since some browsers open a passkey's prompt only straight after one. */
function EnrolDialog({ list, onClose }: ListProps): ReactNode {
  const me = useMe();
  const command = useCommand('/passkeys');
  const [name, setName] = useState('');
  const [made, setMade] = useState<Omit<NewPasskey, 'name'>>();
  const step = useMutation({
    async mutationFn() {
      const passkey = made ?? (await makePasskey(list, me));
      if (!made && list.items.length > 0) return setMade(passkey);
      const assertion = made && (await agreeTo(list, me, made.credential_id));
      if (await command.run({ body: { ...passkey, name, assertion } })) onClose();
    },
  });
  return (
    <FormDialog
      title="Enrol a passkey"
      description="Your device will ask for your fingerprint, face or PIN. The private key never leaves it."
      command={{ isPending: step.isPending, error: step.error ?? command.error }}
      submitLabel={made ? 'Confirm with an earlier passkey' : 'Make the passkey'}
      onSubmit={step.mutate}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        name="name"
        label="Name"
        placeholder="Work laptop"
        maxLength={200}
        value={name}
        onChange={setName}
      />
      {made && (
        <Notice title="The new passkey is made">One that you already have must now agree to it.</Notice>
      )}
    </FormDialog>
  );
}

function RemoveDialog({
  list,
  passkey,
  onClose,
}: ListProps & { passkey: PasskeyList['items'][number] }): ReactNode {
  const me = useMe();
  const command = useCommand('/passkeys/{id}/remove');
  const step = useMutation({
    async mutationFn() {
      const assertion = await agreeTo(list, me, passkey.credential_id);
      await command.run({ params: { path: { id: passkey.id } }, body: { assertion } });
    },
  });
  return (
    <FormDialog
      title={`Remove ${passkey.name}?`}
      description="What it has signed stays valid. Any of your passkeys can confirm this. If you have lost them all, ask another admin to reset them."
      command={{ isPending: step.isPending, error: step.error ?? command.error }}
      variant="danger"
      submitLabel="Remove the passkey"
      onSubmit={step.mutate}
      onClose={onClose}
    />
  );
}

function ResetDialog({
  holder: { id, name },
  onClose,
}: {
  holder: RoleHolder;
  onClose: () => void;
}): ReactNode {
  const command = useCommand('/control/roles/{id}/reset-passkeys');
  return (
    <FormDialog
      title={`Remove all the passkeys of ${name}?`}
      description="First make sure that it is really they who ask, since whoever holds their sign-in can then enrol a new one. They are told, and the ledger records it."
      command={command}
      variant="danger"
      submitLabel="Remove their passkeys"
      onSubmit={async () => (await command.run({ params: { path: { id } } })) && onClose()}
      onClose={onClose}
    />
  );
}

export function Passkeys({ holder }: { holder: RoleHolder }): ReactNode {
  const isOwn = useMe().id === holder.id;
  const query = api.useQuery('get', '/passkeys', { params: { query: { principal_id: holder.id } } });
  const obstacle =
    useMissingRole(isOwn ? 'enrolPasskey' : 'resetPasskeys') ?? (isOwn ? obstacleToPasskeys() : undefined);
  const list = query.data;
  const shared = { size: 'sm', disabledReason: obstacle } as const;
  const actions = isOwn
    ? list && (
        <DialogButton {...shared} icon={Plus} dialog={(close) => <EnrolDialog list={list} onClose={close} />}>
          Enrol a passkey
        </DialogButton>
      )
    : Boolean(list?.items.length) && (
        <DialogButton {...shared} dialog={(close) => <ResetDialog holder={holder} onClose={close} />}>
          Reset passkeys…
        </DialogButton>
      );
  return (
    <Section
      title="Passkeys"
      description="They sign approvals, where a policy rule demands it."
      actions={actions}
    >
      <Loaded query={query}>
        {(loaded) => (
          <ul className="box divide-y *:px-4 *:py-2.5">
            {loaded.items.length === 0 && (
              <li className="text-muted">None is enrolled. {isOwn && obstacle}</li>
            )}
            {loaded.items.map((passkey) => (
              <li key={passkey.id} className="flex items-center gap-3">
                <Fingerprint aria-hidden className="size-4 shrink-0 text-muted" />
                <div className="min-w-0 flex-1 wrap-anywhere">
                  <p>
                    <span className="font-medium">
                      <Text>{passkey.name}</Text>
                    </span>{' '}
                    <span className="text-muted">
                      for {passkey.rp_id}, enrolled <Time at={passkey.enrolled_at} />
                    </span>
                  </p>
                  <p className="font-mono text-xs text-muted select-all">{passkey.fingerprint}</p>
                </div>
                {isOwn && (
                  <DialogButton
                    {...shared}
                    aria-label={`Remove ${passkey.name}`}
                    dialog={(close) => <RemoveDialog list={loaded} passkey={passkey} onClose={close} />}
                  >
                    Remove…
                  </DialogButton>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
