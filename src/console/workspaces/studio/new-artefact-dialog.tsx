import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { KINDS } from '#core/studio/kinds.ts';
import { labelOf } from '#core/text/words.ts';
import type { EvalSetCase } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { KIND_LOOKS } from '#console/domain/studio/looks.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextField } from '#console/ui/fields.tsx';
import { templateOf, type NewKind, type Subject } from './templates.ts';
import { useConnectorIds } from './use-connector-ids.ts';

export interface Start {
  kind?: NewKind;
  copyOf?: string;
  subjectId?: string;
  firstCase?: Pick<EvalSetCase, 'input' | 'oracle'>;
}

const KIND_OPTIONS = (['agent_profile', 'skill_manifest', 'policy', 'eval_set'] as const).map((value) => ({
  value,
  label: KIND_LOOKS[value].label,
}));

const keyFrom = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, '-')
    .replace(/^-|-$/g, '');

export function NewArtefactDialog({ start, onClose }: { start: Start; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const command = useCommand('/studio/artefacts');
  const [kind, setKind] = useState(start.kind ?? 'agent_profile');
  const [name, setName] = useState('');
  const [copyOf, setCopyOf] = useState(start.copyOf ?? '');
  const [subjectId, setSubjectId] = useState(start.subjectId);
  const [connector] = useConnectorIds();
  const all =
    api.useQuery('get', '/studio/artefacts', { params: { query: { limit: 500 } } }).data?.items ?? [];
  const original = api.useQuery(
    'get',
    '/studio/artefacts/{id}',
    { params: { path: { id: copyOf } } },
    { enabled: copyOf !== '' },
  ).data;

  const subjects = all.filter((each) => each.kind !== 'eval_set');
  const chosen = subjects.find(({ id }) => id === subjectId) ?? subjects[0];
  const subject =
    kind === 'eval_set' && chosen ? ({ kind: chosen.kind, key: chosen.key } as Subject) : undefined;
  const firstCase = subjectId === start.subjectId ? start.firstCase : undefined;
  const source = copyOf
    ? (original?.draft ?? original?.published)?.content
    : templateOf(kind, { connector, subject, firstCase });
  const { keyField } = KINDS[kind];
  const key = keyFrom(name);

  async function create(): Promise<void> {
    const title = /^[a-z0-9_-]+$/.test(name.trim()) ? labelOf(name.trim()) : name.trim();
    const content = {
      ...source,
      [keyField]: key,
      ...(kind !== 'policy' && { title }),
      ...(subject && { subject }),
    };
    const created = await command.run({ body: { kind, content, copy_of: copyOf || undefined } });
    if (created) await navigate({ to: '/studio/$id', params: { id: created.id }, search: { view: 'edit' } });
  }

  const sources = [
    { value: '', label: firstCase && kind === 'eval_set' ? 'The last try' : 'A template' },
    ...all
      .filter((each) => each.kind === kind && (each.draft_version ?? each.published_version))
      .map(({ id, key }) => ({ value: id, label: `A copy of ${key}` })),
  ];
  return (
    <FormDialog
      title="New draft"
      description="Nothing changes for agents until it is published."
      command={command}
      submitLabel="Create the draft"
      disabledReason={source ? undefined : 'What is to be copied has not loaded yet.'}
      onSubmit={create}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        name={keyField}
        label="Name"
        maxLength={63}
        hint={key && `Agents and other artefacts will know it as ${key}.`}
        value={name}
        onChange={setName}
      />
      <div className="grid grid-cols-2 gap-3">
        <Select
          label="Kind"
          options={KIND_OPTIONS}
          value={kind}
          onChange={(next) => {
            setKind(next);
            setCopyOf('');
          }}
        />
        <Select label="Start from" options={sources} value={copyOf} onChange={setCopyOf} />
      </div>
      {subject && (
        <Select
          label="Evaluates"
          options={subjects.map(({ id, kind, key }) => ({
            value: id,
            label: `${KIND_LOOKS[kind].label} ${key}`,
          }))}
          value={chosen?.id ?? ''}
          onChange={setSubjectId}
        />
      )}
    </FormDialog>
  );
}
