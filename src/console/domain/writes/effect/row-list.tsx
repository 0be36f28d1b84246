import { clsx } from 'clsx';
import { Fragment, useState, type ReactNode } from 'react';
import { Text } from '#console/ui/text.tsx';
import { isWritten, type NumberedRow } from '#core/review/groups.ts';
import type { EffectRow, EffectTable } from '#core/writes/effect.ts';
import { isMasked } from '#core/writes/masked.ts';
import { CellChange, Stored } from './cell.tsx';

/** Of the columns that do not change, enough to tell what the row is. */
const CONTEXT_COLUMNS = 5;
const CONTEXT_LENGTH = 40;

export function RowKey({ row }: { row: EffectRow & Pick<NumberedRow, 'write'> }): ReactNode {
  const parts = Object.entries(row.key).filter(([column]) => !row.set_when_run?.includes(column));
  return (
    <>
      {parts.map(([column, value], at) => (
        <Fragment key={column}>
          <Text>{`${at > 0 ? ', ' : ''}${column} `}</Text>
          {isMasked(value) ? <Stored value={value} /> : <Text>{String(value)}</Text>}
        </Fragment>
      ))}
      {parts.length === 0 && <span className="font-sans">{row.before ? 'A row' : 'A new row'}</span>}
      {row.write && (
        <span className="ml-0.5 font-sans font-normal whitespace-nowrap text-muted"> {row.write}</span>
      )}
    </>
  );
}

interface RowFieldsProps {
  row: EffectRow;
  table: Pick<EffectTable, 'columns' | 'volatile'>;
  /** Columns that a finding names. */
  noted?: readonly string[];
  isWhole?: boolean;
}

/** One row. What changes comes first, a line each and never cut, and then what stays. */
export function RowFields({ row, table, noted = [], isWhole = false }: RowFieldsProps): ReactNode {
  const [isOpen, setOpen] = useState(isWhole);
  const isFilledIn = (column: string): boolean => row.set_when_run?.includes(column) ?? false;
  const changed = row.action === 'update' ? table.columns.filter((column) => isWritten(row, column)) : [];
  const rest = table.columns.filter(
    (column) => !changed.includes(column) && (!Object.hasOwn(row.key, column) || isFilledIn(column)),
  );
  const isFull = (column: string): boolean => isOpen || row.action === 'insert' || noted.includes(column);
  const shown = rest.filter(
    (column, at) =>
      at < CONTEXT_COLUMNS || isFull(column) || isFilledIn(column) || table.volatile?.includes(column),
  );
  const isCut = (column: string): boolean =>
    !isFull(column) && (row.before?.[column]?.length ?? 0) > CONTEXT_LENGTH;
  return (
    <>
      {changed.map((column) => (
        <div key={column} className="flex flex-wrap gap-x-2 py-px">
          <span className="font-semibold">
            <Text>{column}</Text>
          </span>
          <span className="min-w-0 whitespace-pre-wrap">
            <CellChange row={row} column={column} />
          </span>
        </div>
      ))}
      <div className="flex flex-wrap gap-x-3 text-muted">
        {shown.map((column) => (
          <span
            key={column}
            className={clsx(
              'min-w-0 whitespace-pre-wrap',
              noted.includes(column) && '-mx-1 rounded-sm bg-warn-soft px-1 font-semibold',
            )}
          >
            <span className="font-sans">
              <Text>{column}</Text>
            </span>{' '}
            <span className={clsx((row.action !== 'update' || noted.includes(column)) && 'text-ink')}>
              <CellChange row={row} column={column} most={isFull(column) ? undefined : CONTEXT_LENGTH} />
            </span>
            {table.volatile?.includes(column) && <i className="font-sans"> (may change before it runs)</i>}
          </span>
        ))}
        {(shown.length < rest.length || shown.some(isCut)) && (
          <button type="button" className="link min-h-6 font-sans" onClick={() => setOpen(true)}>
            Whole row
          </button>
        )}
      </div>
    </>
  );
}

const EDGES = { insert: 'border-l-ok/60', update: 'border-l-transparent', delete: 'border-l-bad/60' };

interface RowListProps {
  label: string;
  rows: readonly (EffectRow & Partial<NumberedRow>)[];
  tableOf: (row: EffectRow) => RowFieldsProps['table'];
  noted?: Record<number, string[]>;
}

/** A few rows in full. They wrap and never scroll sideways, so a phone shows all that a desktop does. */
export function RowList({ label, rows, tableOf, noted }: RowListProps): ReactNode {
  return (
    <table aria-label={label} className="w-full text-left font-mono text-xs/5 wrap-anywhere">
      <tbody>
        {rows.map((row, at) => (
          <tr
            key={row.index ?? at}
            className={clsx(
              'flex gap-x-3 border-t border-l-2 py-1.5 pr-3 pl-2.5 max-sm:flex-col',
              noted?.[row.index ?? -1]?.length ? 'border-l-warn' : EDGES[row.action],
            )}
          >
            <th scope="row" className="shrink-0 p-0 font-medium sm:w-28 sm:py-px">
              <RowKey row={row} />
            </th>
            <td className="min-w-0 flex-1 p-0">
              <RowFields row={row} table={tableOf(row)} noted={noted?.[row.index ?? -1]} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
