import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { useCommand, useDraftCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextField } from '#console/ui/fields.tsx';
import { formatMoment } from '#console/ui/format-time.ts';
import { Text } from '#console/ui/text.tsx';
import type { Absence } from '#generated/api.ts';

function StandInForm({ current, onClose }: { current?: Absence; onClose: () => void }): ReactNode {
  const me = useMe();
  const members = api.useQuery('get', '/directory').data?.members ?? [];
  const others = members.filter(({ id, roles }) => id !== me.id && roles.includes('approver'));
  const [command, draft, setDraft] = useDraftCommand('/me/absence', 'absence', {
    stand_in_id: '',
    until: '',
  });
  const end = useCommand('/me/absence/end');
  const bind = binderOf(draft, setDraft);

  if (current)
    return (
      <FormDialog
        title="You are away"
        submitLabel="I am back"
        cancelLabel="Close"
        command={end}
        onSubmit={async () => (await end.run({ body: {} })) && onClose()}
        onClose={onClose}
      >
        <p>
          <Text>{`${current.stand_in.name} stands in for you until ${formatMoment(current.until)}.`}</Text>
        </p>
      </FormDialog>
    );
  // With no zone, it is the end of that day where the person is.
  const bodyOf = (): typeof draft => ({ ...draft, until: new Date(`${draft.until}T23:59:59`).toISOString() });
  return (
    <FormDialog
      title="Name a stand-in"
      description="While you are away, they can decide in your place in your teams. The record names you both."
      submitLabel="Name the stand-in"
      command={command}
      onSubmit={async () => (await command.run({ body: bodyOf() })) && onClose()}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Select
          autoFocus
          required
          label="Stand-in"
          options={[
            { value: '', label: others.length > 0 ? 'Choose…' : 'There is no other approver' },
            ...others.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          {...bind('stand_in_id')}
        />
        <TextField required type="date" max="9999-12-31" label="Last day away" {...bind('until')} />
      </div>
    </FormDialog>
  );
}

export function StandInDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id } = useMe();
  const { data, isPending } = api.useQuery('get', '/absences');
  return (
    !isPending && (
      <StandInForm current={data?.items.find(({ person }) => person.id === id)} onClose={onClose} />
    )
  );
}
