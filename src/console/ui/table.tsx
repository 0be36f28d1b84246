import { clsx } from 'clsx';
import type { MouseEvent, ReactNode } from 'react';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Classes for the whole column, such as a width, `text-right` or `max-lg:hidden`. */
  className?: string;
  hideHeader?: boolean;
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
}

/** A click on a row follows the link or button in it that has `data-row-link`. */
function followRowLink({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  const isPlainClick =
    currentTarget.contains(target as Node) && !(target as Element).closest('a, button, input, label');
  if (isPlainClick && !getSelection()?.toString())
    currentTarget.querySelector<HTMLElement>('[data-row-link]')?.click();
}

export function BareTable<Row>({
  label,
  columns,
  rows,
  rowKey,
  className,
}: TableProps<Row> & { className?: string }): ReactNode {
  return (
    <table
      aria-label={label}
      className={clsx('w-full border-separate border-spacing-0 text-left', className)}
    >
      <thead>
        <tr>
          {columns.map(({ header, className, hideHeader }) => (
            <th
              key={header}
              scope="col"
              className={clsx(
                'sticky top-0 z-1 border-b bg-sunken px-3 py-2 text-xs font-medium whitespace-nowrap text-muted',
                className,
              )}
            >
              <span className={clsx(hideHeader && 'sr-only')}>{header}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr
            key={rowKey(row, index)}
            onClick={followRowLink}
            className="has-[[data-row-link]]:cursor-pointer has-[[data-row-link]]:hover:bg-sunken has-[[data-row-link]:focus-visible]:bg-accent-soft"
          >
            {columns.map(({ header, cell, className }) => (
              <td key={header} className={clsx('border-b px-3 py-2', className)}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A table of a few rows, in a box, inside a page or a card. */
export function Table<Row>(props: TableProps<Row>): ReactNode {
  return (
    <div tabIndex={0} className="relative box overflow-x-auto">
      <BareTable {...props} className="[&_tr:last-child>td]:border-b-0" />
    </div>
  );
}
