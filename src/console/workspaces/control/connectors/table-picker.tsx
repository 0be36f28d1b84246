import { useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { http } from '#console/api/client.ts';
import { Button } from '#console/ui/button.tsx';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { Checkbox, TextField } from '#console/ui/fields.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { itemsOf } from '#console/ui/typed-list.ts';
import { CodeBlock } from '#console/ui/value.tsx';
import { countOf, listOf } from '#core/text/words.ts';
import type { ConnectorKindInfo, ConnectorSettings, ConnectorTable } from '#generated/api.ts';
import { settingsOf, type ConnectorDraft } from './connector-draft.ts';
import { MaskChoice } from './mask-fields.tsx';

interface PickerProps {
  draft: ConnectorDraft;
  edit: (fields: Partial<ConnectorDraft>) => void;
}

const MARKS = [
  { field: 'sensitive_columns', label: 'Sensitive' },
  { field: 'volatile_columns', label: 'Changes by itself' },
] as const;
const FILTER_FROM_TABLES = 12;

const toggled = (list: readonly string[], item: string, isOn: boolean): string[] =>
  isOn ? [...list, item] : list.filter((each) => each !== item);

function ColumnMarks({ table, draft, edit }: PickerProps & { table: ConnectorTable }): ReactNode {
  return (
    <table className="mt-1 w-full text-xs">
      <thead className="sticky top-0 z-1 bg-surface text-muted">
        <tr>
          <th className="text-left font-normal">Column</th>
          {MARKS.map(({ label }) => (
            <th key={label} className="w-14 font-normal sm:w-20">
              {label}
            </th>
          ))}
          <th className="w-24 font-normal sm:w-28">Masked</th>
        </tr>
      </thead>
      <tbody>
        {table.columns.map(({ name, type }) => (
          <tr key={name}>
            <th scope="row" className="text-left font-normal wrap-anywhere">
              <Text>{name}</Text> <span className="ml-1 font-mono text-muted">{type}</span>
            </th>
            {MARKS.map(({ field, label }) => (
              <td key={field}>
                <Checkbox
                  hideLabel
                  className="justify-center"
                  label={`${table.name}.${name}: ${label}`}
                  value={draft[field].includes(`${table.name}.${name}`)}
                  onChange={(isOn) => edit({ [field]: toggled(draft[field], `${table.name}.${name}`, isOn) })}
                />
              </td>
            ))}
            <td className="py-0.5">
              <MaskChoice column={`${table.name}.${name}`} {...{ draft, edit }} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What an admin would otherwise learn only from an agent's refused write. */
function warningsOn(
  table: ConnectorTable,
  all: readonly ConnectorTable[],
  chosen: readonly string[],
): string[] {
  const isChosen = ({ name, parent = '' }: ConnectorTable): boolean =>
    chosen.includes(name) || chosen.includes(parent);
  const reached = all
    .filter(
      (other) =>
        !isChosen(other) &&
        other.foreign_keys.some((link) => link.table === table.name && /cascade|set/.test(link.on_delete)),
    )
    .map(({ name }) => name);
  const lacking = (['read', 'insert', 'update', 'delete'] as const).filter(
    (action) => !table.may.includes(action),
  );
  return [
    ...(reached.length > 0
      ? [`A delete here reaches ${listOf(reached, 'and')}, and is refused while that is not ticked.`]
      : []),
    ...(lacking.length > 0 ? [`The role may not ${listOf(lacking, 'or')}.`] : []),
    ...(table.key.length === 0 ? ['It has no key, so it can only be read and added to.'] : []),
  ];
}

function Grants({ tables }: { tables: ConnectorTable[] }): ReactNode {
  const text = [...new Set(tables.flatMap(({ grants = [] }) => grants))].join('\n');
  return (
    text && (
      <div role="group" aria-label="Grants" className="space-y-2">
        <p>
          The database role lacks rights on these tables. Have their owner run this, and leave out anything
          that agents must never do:
        </p>
        <CodeBlock>{text}</CodeBlock>
        <CopyButton key={text} text={text} />
      </div>
    )
  );
}

export function TableList({ tables, draft, edit }: PickerProps & { tables: ConnectorTable[] }): ReactNode {
  const [filter, setFilter] = useState('');
  const [opened, setOpened] = useState<string>();
  const chosen = itemsOf(draft.tables);
  const shown = tables.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  if (tables.length === 0) return <p className="text-muted">This database has no tables.</p>;
  return (
    <div className="space-y-2">
      {tables.length >= FILTER_FROM_TABLES && (
        <TextField
          hideLabel
          type="search"
          label="Find a table"
          placeholder="Find a table"
          value={filter}
          onChange={setFilter}
        />
      )}
      <ul aria-label="The database's tables" className="box relative max-h-80 divide-y overflow-y-auto">
        {shown.map((table) => {
          const { name, columns, parent } = table;
          const marked = [
            ...draft.sensitive_columns,
            ...draft.volatile_columns,
            ...Object.keys(draft.masked_columns),
          ].filter((mark) => mark.startsWith(`${name}.`));
          return (
            <li key={name} className="px-3 py-1.5">
              <div className="flex items-start justify-between gap-2">
                <Checkbox
                  className="min-w-0 wrap-anywhere"
                  label={name}
                  value={chosen.includes(name)}
                  onChange={(isOn) => edit({ tables: toggled(chosen, name, isOn).join(', ') })}
                />
                <button
                  type="button"
                  aria-expanded={opened === name}
                  onClick={() => setOpened(opened === name ? undefined : name)}
                  className="link min-h-6 shrink-0 text-xs"
                >
                  {countOf(columns.length, 'column')}
                  <span className="sr-only"> of {name}</span>
                  {marked.length > 0 && `, ${marked.length} marked`}
                </button>
              </div>
              {parent && chosen.includes(parent) && (
                <p className="pl-6 text-xs text-muted">
                  <Text>{`Already in reach, as part of ${parent}.`}</Text>
                </p>
              )}
              {chosen.includes(name) &&
                warningsOn(table, tables, chosen).map((warning) => (
                  <p key={warning} className="pl-6 text-xs text-warn">
                    <Text>{warning}</Text>
                  </p>
                ))}
              {opened === name && <ColumnMarks {...{ table, draft, edit }} />}
            </li>
          );
        })}
        {shown.length === 0 && <li className="px-3 py-2 text-muted">No table has that in its name.</li>}
      </ul>
      <Grants tables={tables.filter(({ name }) => chosen.includes(name))} />
      <p className="text-xs text-muted">
        A change to a sensitive column is pointed out to the approver. A column that changes by itself, such
        as a last-seen time, does not roll back a write that neither reads nor sets it.
      </p>
    </div>
  );
}

/** The tables that a connector may touch: typed, or ticked in the database's own list. */
export function TablePicker({ draft, ofKind, edit }: PickerProps & { ofKind: ConnectorKindInfo }): ReactNode {
  const { kind, address, address_env } = settingsOf(draft, ofKind);
  const settings: ConnectorSettings = { title: 'Preview', kind, address, address_env };
  // Asked only by the button, so that a half-typed address is never tried.
  const preview = useQuery({
    queryKey: ['connector-preview', settings],
    queryFn: async () =>
      (await http.POST('/control/connector-preview', { body: { settings, id: draft.id } })).data?.items ?? [],
    enabled: false,
    retry: false,
    gcTime: 0,
  });
  return (
    <div className="space-y-2">
      <TextField
        spellCheck={false}
        name="settings/tables"
        label="Tables (optional)"
        hint="The only ones that it may touch, with commas between. Left empty, any."
        value={draft.tables}
        onChange={(tables) => edit({ tables })}
      />
      <Button
        size="sm"
        icon={ListChecks}
        isPending={preview.isFetching}
        onClick={() => void preview.refetch()}
      >
        {preview.data ? 'Read the list again' : 'Choose from the database'}
      </Button>
      <ErrorNotice error={preview.error} />
      {preview.data && <TableList tables={preview.data} draft={draft} edit={edit} />}
    </div>
  );
}
