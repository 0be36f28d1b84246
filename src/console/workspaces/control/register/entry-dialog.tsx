import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { useModuleOptions } from '#console/domain/cases/modules.ts';
import { useTargetOptions } from '#console/domain/control/target-select.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { EVERY_CONNECTOR, idFromName, usualReviewDay } from '#core/access/register-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type { DataClass, Module, RegisterEntry } from '#generated/api.ts';

type Terms = Pick<RegisterEntry, 'name' | 'purpose' | 'provider' | 'data_classes' | 'connectors'> & {
  owner_id: string;
  modules?: Module[];
  case_types?: string[];
};

const DATA_CLASSES = (
  ['public', 'internal', 'source_code', 'personal', 'financial', 'health'] satisfies DataClass[]
).map((value) => ({ value, label: labelOf(value) }));
const KINDS = [
  { value: 'agent', label: 'An agent' },
  { value: 'model', label: 'A model' },
] as const;

interface TermFieldsProps {
  kind: RegisterEntry['kind'];
  terms: Terms;
  onChange: (terms: Terms) => void;
  nameHint?: string;
}

function TermFields({ kind, terms, onChange, nameHint }: TermFieldsProps): ReactNode {
  const moduleOptions = useModuleOptions('all');
  const bind = binderOf(terms, onChange);
  const members = api.useQuery('get', '/directory').data?.members ?? [];
  const owners = members
    .filter((member) => member.kind === 'person')
    .map(({ id, name }) => ({ value: id, label: name }));
  const { modules = [], case_types = [] } = terms;
  const known = api.useQuery('get', '/modules').data?.items.flatMap((module) => module.case_types) ?? [];
  const types = new Map([
    ...case_types.map((key) => [key, key] as const),
    ...known.map(({ key, name }) => [key, name] as const),
  ]);
  const hasOwner = owners.some(({ value }) => value === terms.owner_id);
  const connectors = [
    ...useTargetOptions().connector,
    { value: EVERY_CONNECTOR, label: 'Every connector, later ones too' },
  ];
  return (
    <>
      <TextField autoFocus required label="Name" maxLength={200} hint={nameHint} {...bind('name')} />
      <TextArea required label="Purpose" rows={2} maxLength={8000} {...bind('purpose')} />
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          required
          label="Provider"
          placeholder="Who supplies the model"
          maxLength={200}
          {...bind('provider')}
        />
        <Select
          required
          label="Owner"
          options={hasOwner ? owners : [{ value: '', label: 'Choose…' }, ...owners]}
          {...bind('owner_id')}
        />
      </div>
      <CheckboxGroup label="Data it may see" options={DATA_CLASSES} {...bind('data_classes')} />
      {kind === 'agent' && (
        <>
          <CheckboxGroup label="Connectors it may reach" options={connectors} {...bind('connectors')} />
          <details open={modules.length + case_types.length > 0 || undefined}>
            <summary className="py-0.5 font-medium">Limit the cases that it may open</summary>
            <div className="mt-2 space-y-3">
              <p className="text-muted">
                A case’s module and type decide which stops apply, and what a claim must prove. With nothing
                ticked, the agent chooses.
              </p>
              <CheckboxGroup
                label="Only in these modules"
                options={moduleOptions}
                {...bind('modules')}
                value={modules}
              />
              <CheckboxGroup
                label="Only of these types"
                options={[...types].map(([value, label]) => ({ value, label }))}
                {...bind('case_types')}
                value={case_types}
              />
            </div>
          </details>
        </>
      )}
    </>
  );
}

export function NewEntryDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [kind, setKind] = useState<RegisterEntry['kind']>('agent');
  const [review_by, setReviewBy] = useState(() => usualReviewDay(new Date().toISOString()));
  const [command, terms, setTerms] = useDraftCommand<'/control/register', Terms>(
    '/control/register',
    'new-entry',
    {
      name: '',
      purpose: '',
      provider: '',
      owner_id: useMe().id,
      data_classes: [],
      connectors: [],
    },
  );
  const id = idFromName(terms.name);

  async function submit(): Promise<void> {
    const added = await command.run({
      body: { ...terms, kind, review_by, ...(kind === 'model' && { connectors: [] }) },
    });
    if (!added) return;
    await navigate({ to: '/control/register/$id', params: { id: added.id } });
  }

  return (
    <FormDialog
      title="Add to the register"
      command={command}
      submitLabel={`Register the ${kind}`}
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented label="Kind" options={KINDS} value={kind} onChange={setKind} />
      <TermFields
        kind={kind}
        terms={terms}
        onChange={setTerms}
        nameHint={id && `Policies and the ledger will call it ${id}.`}
      />
      <TextField
        required
        type="date"
        name="review_by"
        label="Review by"
        className="max-w-48"
        value={review_by}
        onChange={setReviewBy}
      />
    </FormDialog>
  );
}

export function EditEntryDialog({
  entry,
  onClose,
}: {
  entry: RegisterEntry;
  onClose: () => void;
}): ReactNode {
  // The version that the form was filled from, so that another admin's change is not silently undone.
  const [
    { id, kind, row_version, name, purpose, provider, owner, data_classes, connectors, modules, case_types },
  ] = useState(entry);
  const [command, terms, setTerms] = useDraftCommand<'/control/register/{id}', Terms>(
    '/control/register/{id}',
    `entry.${id}.${row_version}`,
    {
      name,
      purpose,
      provider,
      owner_id: owner.id,
      data_classes,
      connectors,
      modules,
      case_types,
    },
  );

  async function submit(): Promise<void> {
    if (await command.run({ params: { path: { id } }, body: { ...terms, row_version } })) onClose();
  }

  return (
    <FormDialog
      title={`Edit ${name}`}
      command={command}
      submitLabel="Save the entry"
      onSubmit={submit}
      onClose={onClose}
    >
      <TermFields kind={kind} terms={terms} onChange={setTerms} />
    </FormDialog>
  );
}
