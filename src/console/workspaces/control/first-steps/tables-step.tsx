import { useMutation, useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { http } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { Button } from '#console/ui/button.tsx';
import { Checkbox } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { STARTING_POLICIES } from '#core/writes/starting-policies.ts';
import type { Connector, StartingPolicy } from '#generated/api.ts';
import { kindIn, takes, useKinds } from '../connector-kinds.ts';
import { draftOf, settingsOf } from '../connectors/connector-draft.ts';
import { TableList } from '../connectors/table-picker.tsx';
import type { FirstSteps } from './use-first-steps.ts';

const CHOICES = Object.entries(STARTING_POLICIES).map(([value, { description = '' }]) => ({
  value: value as StartingPolicy,
  label: description,
}));

export function TablesStep({
  connector,
  hasPolicy,
  hasApprover,
}: FirstSteps & { connector: Connector }): ReactNode {
  const { id, row_version, settings } = connector;
  const [me, kind] = [useMe(), kindIn(useKinds(), settings.kind)];
  const isClosed = settings.operations?.length === 0;
  const [draft, setDraft, discard] = useDraft(`first-tables.${id}`, draftOf(kind, connector));
  const [choice, choose] = useState<StartingPolicy>('two_for_risky');
  const [isApprover, setApprover] = useState(true);
  const tables = useQuery({
    queryKey: ['first-tables', id],
    queryFn: async () =>
      (await http.POST('/control/connector-preview', { body: { id, settings } })).data?.items ?? [],
    enabled: isClosed && takes(kind, 'tables'),
    retry: false,
  });
  const [edit, policy, roles] = [
    useCommand('/control/connectors/{id}'),
    useCommand('/control/policies/starting'),
    useCommand('/control/roles'),
  ];

  // The connector comes last, since this form goes once that is open. What has been done is not done again.
  const save = useMutation({
    async mutationFn() {
      if (!hasPolicy && !(await policy.run({ body: { choice } }))) return;
      if (!hasApprover && isApprover) {
        const { data: holder } = await http.GET('/control/roles/{id}', { params: { path: { id: me.id } } });
        if (
          !(await roles.run({
            body: {
              principal_id: me.id,
              row_version: holder?.row_version ?? 1,
              roles: ['admin', 'approver', 'engineer'],
            },
          }))
        )
          return;
      }
      const opened = settingsOf({ ...draft, withheld: [] }, kind, settings);
      if (isClosed && (await edit.run({ params: { path: { id } }, body: { row_version, settings: opened } })))
        discard();
    },
  });

  return (
    <Form
      command={{ isPending: save.isPending, error: save.error ?? policy.error ?? roles.error ?? edit.error }}
      submitLabel="Save and go on"
      disabledReason={isClosed && takes(kind, 'tables') && !draft.tables ? 'Tick a table first.' : undefined}
      onSubmit={() => save.mutate()}
    >
      {isClosed && takes(kind, 'tables') && (
        <Loaded query={tables}>
          {(items) => (
            <>
              <TableList
                tables={items}
                draft={draft}
                edit={(fields) => setDraft((old) => ({ ...old, ...fields }))}
              />
              <div>
                <Button
                  size="sm"
                  icon={RefreshCw}
                  isPending={tables.isFetching}
                  onClick={() => void tables.refetch()}
                >
                  Read the list again
                </Button>
              </div>
            </>
          )}
        </Loaded>
      )}
      {!hasPolicy && (
        <fieldset className="space-y-1">
          <legend className="font-medium">Starting policy</legend>
          {CHOICES.map(({ value, label }) => (
            <label key={value} className="flex min-h-6 items-center gap-2">
              <input
                type="radio"
                name="starting-policy"
                className="size-4 shrink-0 accent-accent"
                checked={value === choice}
                onChange={() => choose(value)}
              />
              {label}
            </label>
          ))}
          <p className="text-xs text-muted">
            It is recorded as your choice. Later changes need a second person, in Studio.
          </p>
        </fieldset>
      )}
      {!hasApprover && (
        <Checkbox
          label="Make me an approver and an engineer too"
          hint="Then you can try it alone. Otherwise invite an approver."
          value={isApprover}
          onChange={setApprover}
        />
      )}
    </Form>
  );
}
