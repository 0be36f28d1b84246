import { clsx } from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { changedColumns } from '../../../core/writes/preview.ts';
import type { WritePacketRowChange } from '../../../generated/api.ts';
import { Text } from '../../ui/text.tsx';

interface RowTableProps {
  caption: string;
  keyColumns: readonly string[];
  columns: readonly string[];
  rows: readonly WritePacketRowChange[];
}

const MARK = 'rounded-sm px-1 py-0.5 text-ink box-decoration-clone';

function Stored({ value }: { value: string | null | undefined }): ReactNode {
  if (value) return <Text>{value}</Text>;
  return <span className="font-sans italic">{value === '' ? 'empty' : 'null'}</span>;
}

function Old({ value }: { value: string | null | undefined }): ReactNode {
  return (
    <del className={clsx(MARK, 'bg-bad-soft decoration-bad/50')}>
      <Stored value={value} />
    </del>
  );
}

function New({ value }: { value: string | null | undefined }): ReactNode {
  return (
    <ins className={clsx(MARK, 'bg-ok-soft font-semibold no-underline')}>
      <Stored value={value} />
    </ins>
  );
}

function Cell({ row: { before, after }, column }: { row: WritePacketRowChange; column: string }): ReactNode {
  if (!before) return <New value={after?.[column]} />;
  if (!after) return <Old value={before[column]} />;
  if (before[column] === after[column]) return <Stored value={before[column]} />;
  return (
    <>
      <Old value={before[column]} />
      <ArrowRight aria-hidden className="mx-1 inline size-3" />
      <span className="sr-only"> becomes </span>
      <New value={after[column]} />
    </>
  );
}

/** Whole rows, before and after. The key and the columns that change come first, so that they never scroll away. */
export function RowTable({ caption, keyColumns, columns, rows }: RowTableProps): ReactNode {
  const changed = new Set(rows.flatMap(changedColumns));
  const ordered = [
    ...new Set([...keyColumns, ...columns.filter((column) => changed.has(column)), ...columns]),
  ];
  return (
    <div className="box overflow-hidden">
      <p aria-hidden className="border-b bg-sunken px-3 py-2 font-medium">
        <Text>{caption}</Text>
      </p>
      <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
        <table aria-label={caption} className="w-full text-left font-mono text-xs/5">
          <thead>
            <tr>
              {ordered.map((column) => (
                <th
                  key={column}
                  scope="col"
                  className={clsx(
                    'px-2 py-1.5 whitespace-nowrap first:pl-3',
                    changed.has(column) ? 'font-semibold' : 'font-normal text-muted',
                  )}
                >
                  <Text>{column}</Text>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {ordered.map((column) => (
                  <td
                    key={column}
                    className={clsx(
                      'border-t px-2 py-1.5 align-top first:pl-3',
                      !keyColumns.includes(column) && 'text-muted',
                    )}
                  >
                    <div className="w-max max-w-md wrap-anywhere whitespace-pre-wrap">
                      <Cell row={row} column={column} />
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
