import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import { GATE_DECISIONS } from '#core/ledger/measures.ts';
import type { MetricRecord } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { Dialog } from '#console/ui/dialog.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { BareTable, type Column } from '#console/ui/table.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { FIGURES, type Figure, type FigureKey } from './figures.ts';
import { formatDays, formatValue } from './format.ts';
import { route, useFilters } from './use-filters.ts';

function Subject({ case: onCase, actor, record: { target, seq_no } }: MetricRecord): ReactNode {
  const link =
    target.type === 'gate'
      ? ({ to: '/gates/$id', id: target.id } as const)
      : ({ to: '/cases/$id', id: onCase.id, search: { card: String(seq_no) } } as const);
  return (
    <>
      <Link
        to={link.to}
        params={{ id: link.id }}
        search={link.search}
        className="block truncate font-medium hover:underline"
      >
        <Text>{onCase.title}</Text>
      </Link>
      <span className="block truncate text-muted">
        <Id>{target.id}</Id> · {actor.name}
      </span>
    </>
  );
}

const numberColumn = (header: string, cell: (row: MetricRecord) => string): Column<MetricRecord> => ({
  header,
  cell,
  className: 'text-right whitespace-nowrap',
});

function detailColumns({ measures }: Figure): Column<MetricRecord>[] {
  const outcome = {
    header: 'Outcome',
    className: 'whitespace-nowrap',
    cell: ({ record }: MetricRecord) => labelOf(record.action.actual),
  };
  const took = (header: string): Column<MetricRecord> =>
    numberColumn(header, ({ seconds }) => formatValue(seconds, 'seconds'));
  if (measures.includes('case_closed')) return [took('Cycle time')];
  if (GATE_DECISIONS.some((measure) => measures.includes(measure))) return [outcome, took('Wait')];
  if (!measures.includes('estimate')) return measures.length > 1 ? [outcome] : [];
  return [
    numberColumn('Predicted', ({ predicted_minutes }) => formatValue(predicted_minutes, 'minutes')),
    numberColumn('Actual', ({ seconds }) => formatValue(seconds && seconds / 60, 'minutes')),
  ];
}

export function RecordsDialog({ figure: key }: { figure: FigureKey }): ReactNode {
  const { figure, first, last, agent, ...rest } = route.useSearch();
  const navigate = route.useNavigate();
  const filters = useFilters();
  const days = { from: first ?? filters.from, to: last ?? filters.to };
  const list = useInfiniteQuery(
    pagedList('/metrics/records', {
      query: { ...filters, ...days, agent_id: agent, measure: [...FIGURES[key].measures] },
    }),
  );
  const rows = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const [shown, setShown] = useState<MetricRecord>();

  const columns: Column<MetricRecord>[] = [
    { header: 'Case', className: 'w-full max-w-0', cell: Subject },
    ...detailColumns(FIGURES[key]),
    {
      header: 'When',
      className: 'text-right text-muted',
      cell: ({ record }) => <Time inRow at={record.at} />,
    },
    {
      header: 'Record',
      className: 'text-right',
      cell: (row) => (
        <button
          type="button"
          aria-label={`Ledger record ${row.record.seq_no}`}
          onClick={() => setShown(row)}
          className="link min-h-6 font-mono text-xs whitespace-nowrap"
        >
          #{row.record.seq_no}
        </button>
      ),
    },
  ];
  const scope = [formatDays(days), filters.module && labelOf(filters.module), agent && rows[0]?.actor.name]
    .filter(Boolean)
    .join(' · ');
  return (
    <Dialog
      wide
      title={FIGURES[key].name}
      description={`The ledger records behind this figure · ${scope}`}
      onClose={() => void navigate({ search: rest })}
    >
      <Loaded query={list}>
        {() =>
          rows.length === 0 ? (
            <Empty icon={SearchX} title="No records">
              Nothing of this kind was recorded then.
            </Empty>
          ) : (
            <div className="relative box max-h-[60vh] scroll-pt-10 overflow-auto">
              <BareTable
                label="Records"
                columns={columns}
                rows={rows}
                rowKey={({ record }) => record.seq_no}
                className="[&_tr:last-child>td]:border-b-0"
              />
              <ShowMore list={list} />
            </div>
          )
        }
      </Loaded>
      {shown && (
        <Dialog wide title={`Ledger record ${shown.record.seq_no}`} onClose={() => setShown(undefined)}>
          <CodeBlock>{JSON.stringify(shown.record, null, 2)}</CodeBlock>
        </Dialog>
      )}
    </Dialog>
  );
}
