import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { Download, Search, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { http, pagedList } from '#console/api/client.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { deciderName } from '#console/domain/gates/decider-name.ts';
import { Button } from '#console/ui/button.tsx';
import { download } from '#console/ui/download.ts';
import { TextField } from '#console/ui/fields.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';
import { toCsv } from '#core/text/csv.ts';
import { excerpt } from '#core/text/words.ts';
import { changedColumns } from '#core/writes/rows.ts';
import type { WriteSummary } from '#generated/api.ts';

export interface RowName {
  table: string;
  key: string;
}

function cellsChanged({
  row_change,
}: WriteSummary): { action: string; column: string; before: string | null; after: string | null }[] {
  return (row_change?.rows ?? []).flatMap(({ action, before, after }) => {
    const columns = before && after ? changedColumns({ before, after }) : Object.keys(before ?? after ?? {});
    return columns.map((column) => ({
      action,
      column,
      before: before?.[column] ?? null,
      after: after?.[column] ?? null,
    }));
  });
}

function approversOfRow({ row_change }: WriteSummary): string {
  const names = row_change?.approved_by.map(({ person, stands_in_for }) =>
    deciderName(person, stands_in_for),
  );
  return names?.join(', ') || 'Allowed by policy';
}

const CELLS_SHOWN = 4;

function RowChange({ write }: { write: WriteSummary }): ReactNode {
  const cells = cellsChanged(write);
  const action = cells[0]?.action;
  if (action && action !== 'update') return action === 'insert' ? 'Inserted' : 'Deleted';
  return (
    <ul className="py-1 whitespace-normal wrap-anywhere">
      {cells.slice(0, CELLS_SHOWN).map(({ column, before, after }, index) => (
        <li key={index}>
          <span className="text-muted">
            <Text>{column}</Text>
          </span>{' '}
          <span className="font-mono text-xs">
            <Text>{`${excerpt(before ?? 'NULL', 40)} → ${excerpt(after ?? 'NULL', 40)}`}</Text>
          </span>
        </li>
      ))}
      {cells.length > CELLS_SHOWN && <li className="text-muted">and {cells.length - CELLS_SHOWN} more</li>}
    </ul>
  );
}

const COLUMNS: Column<WriteSummary>[] = [
  {
    header: 'Write',
    className: 'w-1/3 max-w-0 min-w-36',
    cell: ({ id, title, case_id, connector_id, state }) => (
      <TitleCell
        to="/gates/writes/$id"
        id={id}
        title={title}
        detail={`${id} on ${case_id}, in ${connector_id}${state === 'reverted' ? ', since reverted' : ''}`}
      />
    ),
  },
  { header: 'Change', className: 'w-1/3', cell: (write) => <RowChange write={write} /> },
  {
    header: 'Proposed by',
    className: 'max-w-48 max-lg:hidden',
    cell: ({ proposed_by }) => <ActorName actor={proposed_by} />,
  },
  {
    header: 'Approved by',
    className: 'min-w-36 max-md:hidden',
    cell: (write) => <Text>{approversOfRow(write)}</Text>,
  },
  {
    header: 'Ran',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ settled_at }) => settled_at && <Time inRow at={settled_at} />,
  },
];

async function exportHistory(row: RowName): Promise<void> {
  const lines: Parameters<typeof toCsv>[0] = [
    [
      'Ran',
      'Write',
      'State',
      'Case',
      'Connector',
      'Table',
      'Key',
      'Action',
      'Column',
      'Before',
      'After',
      'Proposed by',
      'Approved by',
    ],
  ];
  let cursor: string | undefined;
  do {
    const { data } = await http.GET('/writes', { params: { query: { ...row, cursor } } });
    for (const write of data?.items ?? [])
      for (const { action, column, before, after } of cellsChanged(write))
        lines.push([
          write.settled_at,
          write.id,
          write.state,
          write.case_id,
          write.connector_id,
          row.table,
          row.key,
          action,
          column,
          before,
          after,
          write.proposed_by.name,
          approversOfRow(write),
        ]);
    cursor = data?.next ?? undefined;
  } while (cursor);
  download('row-history.csv', toCsv(lines));
}

export function RowSearchForm({
  row,
  onSearch,
}: {
  row?: RowName;
  onSearch: (row?: RowName) => void;
}): ReactNode {
  const [typed, setTyped] = useState(row ?? { table: '', key: '' });
  const bind = binderOf(typed, setTyped);
  const exporting = useMutation({ mutationFn: exportHistory });
  const field = { hideLabel: true, required: true, spellCheck: false, pattern: '.*\\S.*', className: 'w-32' };
  return (
    <form
      role="search"
      aria-label="Who changed this row?"
      className="flex flex-wrap items-center gap-2 sm:ml-auto"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch({ table: typed.table.trim(), key: typed.key.trim() });
      }}
    >
      <TextField {...field} label="Table" placeholder="Table" maxLength={200} {...bind('table')} />
      <TextField {...field} label="Primary key" placeholder="Primary key" maxLength={1000} {...bind('key')} />
      <Button type="submit" icon={Search}>
        Who changed it?
      </Button>
      {row && (
        <Button icon={Download} isPending={exporting.isPending} onClick={() => exporting.mutate(row)}>
          Export CSV
        </Button>
      )}
      {row && (
        <Button variant="quiet" onClick={() => onSearch()}>
          Clear
        </Button>
      )}
      <ErrorNotice error={exporting.error} />
    </form>
  );
}

export function RowHistory({ row }: { row: RowName }): ReactNode {
  const list = useInfiniteQuery(pagedList('/writes', { query: row }));
  const empty = (
    <Empty icon={SearchX} title="No write here changed that row">
      Give the value of its primary key, with commas between those of several columns. Changes that were made
      around Countersign, or have been erased, are not listed.
    </Empty>
  );
  return (
    <ListTable
      label="Changes to the row"
      list={list}
      columns={COLUMNS}
      rowKey={({ id }) => id}
      empty={empty}
    />
  );
}
