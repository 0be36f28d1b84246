import { useQueries } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { afterOf, beforeOf, type NumberedRow } from '#core/review/groups.ts';
import type { RowOrder } from '#core/review/row-list.ts';
import type { GroupSummary } from '#core/review/summary.ts';
import { Text } from '#console/ui/text.tsx';
import { CellChange } from './cell.tsx';
import { titleOf } from './group-box.tsx';
import type { RowQuery } from './rows.worker.ts';
import type { ReadRows } from './use-effect-review.ts';

const ROW_HEIGHT = 32;
const PART_ROWS = 100;
const MOST_CHARACTERS = 80;
const CELL = 'shrink-0 truncate px-2.5';

/** One part of a list of rows, which the worker holds. */
export function partOf(
  { id, reader }: ReadRows,
  query: RowQuery,
  part: number,
): {
  queryKey: unknown[];
  queryFn: () => Promise<{ total: number; rows: NumberedRow[] }>;
  gcTime: number;
  staleTime: number;
} {
  const queryFn = (): Promise<{ total: number; rows: NumberedRow[] }> =>
    reader.list(query, part * PART_ROWS, PART_ROWS);
  return { queryKey: ['effect rows', id, query, part], queryFn, gcTime: 1000, staleTime: Infinity };
}

function widthOf(column: string, rows: readonly NumberedRow[]): string {
  const lengths = rows.map((row) => {
    if (row.set_when_run?.includes(column)) return 15;
    const [before = 4, after = 4] = [beforeOf(row, column)?.length, afterOf(row, column)?.length];
    const isChanged = row.action === 'update' && beforeOf(row, column) !== afterOf(row, column);
    return isChanged
      ? Math.min(before + after + 7, 1.5 * MOST_CHARACTERS)
      : Math.min(row.after ? after : before, MOST_CHARACTERS / 2);
  });
  return `${Math.max(column.length + 2, ...lengths) + 4}ch`;
}

interface RowGridProps {
  read: ReadRows;
  group: GroupSummary;
  query: RowQuery;
  /** The start of the list, from which the columns take their widths. */
  first: { total: number; rows: NumberedRow[] };
  chosen?: NumberedRow;
  onChoose: (row: NumberedRow) => void;
  onOrder: (order: RowOrder | undefined) => void;
}

/** Draws only the rows in view, and asks the worker for those alone. */
export function RowGrid({ read, group, query, first, chosen, onChoose, onOrder }: RowGridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: first.total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const items = list.getVirtualItems();
  const wanted = [...new Set(items.map(({ index }) => Math.floor(index / PART_ROWS)))];
  const parts = useQueries({ queries: wanted.map((part) => partOf(read, query, part)) });
  const widths = useMemo(() => group.columns.map((column) => widthOf(column, first.rows)), [group, first]);
  const { order } = query;

  function sortBy(column: string): void {
    if (order?.column !== column) onOrder({ column, isDescending: false });
    else onOrder(order.isDescending ? undefined : { column, isDescending: true });
    list.scrollToOffset(0);
  }

  return (
    <div
      ref={scroller}
      role="table"
      tabIndex={0}
      aria-label={titleOf(group)}
      aria-rowcount={first.total + 1}
      className="relative min-h-0 flex-1 overflow-auto font-mono text-xs/8 -outline-offset-2"
    >
      <div
        role="row"
        aria-rowindex={1}
        className="sticky top-0 z-10 flex w-max min-w-full border-b bg-sunken"
      >
        {group.columns.map((column, at) => {
          const direction =
            order?.column === column ? (order.isDescending ? 'descending' : 'ascending') : undefined;
          const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
          return (
            <div
              key={column}
              role="columnheader"
              aria-sort={direction}
              style={{ width: widths[at] }}
              className="shrink-0"
            >
              <button
                type="button"
                onClick={() => sortBy(column)}
                className={clsx(
                  CELL,
                  'w-full text-left -outline-offset-2 hover:bg-hover',
                  group.written.includes(column) ? 'font-semibold' : 'text-muted',
                )}
              >
                <Text>{column}</Text>
                {direction && <Arrow aria-hidden className="ml-1 inline size-3" />}
              </button>
            </div>
          );
        })}
      </div>
      <div
        role="rowgroup"
        className="w-max min-w-full"
        style={{ height: list.getTotalSize(), paddingTop: items[0]?.start }}
      >
        {items.map(({ index }) => {
          const row = parts[wanted.indexOf(Math.floor(index / PART_ROWS))]?.data?.rows[index % PART_ROWS];
          if (!row) return <div key={index} className="h-8 border-b" />;
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              onClick={() => onChoose(row)}
              className={clsx(
                'flex h-8 cursor-pointer border-b',
                row.index === chosen?.index ? 'bg-accent-soft' : 'hover:bg-hover',
              )}
            >
              {group.columns.map((column, at) => {
                const content = <CellChange row={row} column={column} most={MOST_CHARACTERS} />;
                return (
                  <div
                    key={column}
                    role="cell"
                    style={{ width: widths[at] }}
                    className={clsx(CELL, 'relative')}
                  >
                    {at === 0 ? (
                      <button
                        type="button"
                        title="Show the whole row"
                        className="min-w-6 text-left -outline-offset-2"
                      >
                        {content}
                      </button>
                    ) : (
                      content
                    )}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
