import { clsx } from 'clsx';
import { Braces } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isObject } from '#core/json/json.ts';
import { labelOf } from '#core/text/words.ts';
import { Fact, Facts } from './page.tsx';
import { Table } from './table.tsx';
import { Prose, spellInvisible, Text } from './text.tsx';

const MOST_COLUMNS = 6;

function Nothing({ children }: { children: string }): ReactNode {
  return <span className="text-muted italic">{children}</span>;
}

function ListValue({ items }: { items: unknown[] }): ReactNode {
  const isFlat = (item: unknown): item is Record<string, unknown> =>
    isObject(item) && Object.values(item).every((cell) => typeof cell !== 'object' || cell === null);
  const keys = items.every(isFlat) ? [...new Set(items.flatMap(Object.keys))] : [];
  if (keys.length > 0 && keys.length <= MOST_COLUMNS) {
    const columns = keys.map((key) => ({
      header: spellInvisible(labelOf(key)),
      cell: (row: Record<string, unknown>) => Object.hasOwn(row, key) && <Value value={row[key]} />,
      className: 'align-top',
    }));
    return (
      <Table
        label="Entries"
        columns={columns}
        rows={items as Record<string, unknown>[]}
        rowKey={(_row, index) => index}
      />
    );
  }
  const hasRecords = items.some(isObject);
  return (
    <ul
      className={hasRecords ? 'box divide-y *:px-3 *:py-2.5' : 'list-disc space-y-1 pl-4 marker:text-muted'}
    >
      {items.map((item, index) => (
        <li key={index}>
          <Value value={item} />
        </li>
      ))}
    </ul>
  );
}

/** Draws any JSON value for reading, and leaves nothing out. */
export function Value({ value }: { value: unknown }): ReactNode {
  if (typeof value === 'string')
    return value.trim() === '' ? (
      <Nothing>{value ? 'only spaces' : 'empty'}</Nothing>
    ) : (
      <Prose>{value}</Prose>
    );
  if (value === null || value === undefined) return <Nothing>null</Nothing>;
  if (typeof value !== 'object') return <span className="tabular-nums">{JSON.stringify(value)}</span>;
  if (Object.keys(value).length === 0) return <Nothing>none</Nothing>;
  if (Array.isArray(value)) return <ListValue items={value} />;
  return (
    <Facts>
      {Object.entries(value).map(([key, inner]: [string, unknown]) => (
        <Fact key={key} label={<Text>{labelOf(key)}</Text>}>
          <Value value={inner} />
        </Fact>
      ))}
    </Facts>
  );
}

/** `whole` is for what is approved, none of which may hide below a scroll bar. */
export function CodeBlock({ children, whole }: { children: string; whole?: boolean }): ReactNode {
  return (
    <pre
      tabIndex={0}
      className={clsx(
        'overflow-auto rounded-lg border bg-sunken p-3 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap',
        !whole && 'max-h-96',
      )}
    >
      {spellInvisible(children)}
    </pre>
  );
}

/** One click away, and never the default. */
export function RawJson({ value, label = 'Raw JSON' }: { value: unknown; label?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="space-y-2">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex min-h-6 items-center gap-1.5 rounded-xs text-muted hover:text-ink"
      >
        <Braces aria-hidden className="size-3.5" />
        {label}
      </button>
      {isOpen && <CodeBlock>{JSON.stringify(value, null, 2)}</CodeBlock>}
    </div>
  );
}
