import type { ReactNode } from 'react';
import { parseInstant } from '#core/time/instant.ts';
import { isObject } from '#core/json/json.ts';
import { isPaperRef } from '#core/cases/paper-ref.ts';
import { labelOf } from '#core/text/words.ts';
import { PaperLink } from '#console/domain/papers/paper-link.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { Hash } from '#console/ui/hash.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Table } from '#console/ui/table.tsx';
import { spellInvisible, Text } from '#console/ui/text.tsx';
import { Value } from '#console/ui/value.tsx';

export type Fields = Record<string, unknown>;

const MOST_COLUMNS = 4;
/** Fields whose values are codes from a contract's own list, and read better as words. */
const CODED = new Set([
  'kind',
  'proof_level',
  'phase',
  'next_phase',
  'outcome',
  'channel',
  'answer',
  'state',
  'result',
  'gate',
]);

export const isLeaf = (value: unknown): boolean =>
  typeof value !== 'object' || value === null || isPaperRef(value);

function Leaf({ name, value }: { name: string; value: unknown }): ReactNode {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'string') return <Value value={value} />;
  if (/^[0-9a-f]{64}$/.test(value)) return <Hash value={value} />;
  if (parseInstant(value) !== undefined && Date.parse(value)) return formatExact(value);
  return <Value value={CODED.has(name) && /^[a-z_]+$/.test(value) ? labelOf(value) : value} />;
}

/** Draws nothing for no fields, so that a view can hand it whatever it did not know. */
export function Details({ fields }: { fields: object }): ReactNode {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  if (entries.length === 0) return null;
  return (
    <Facts>
      {entries.map(([name, value]: [string, unknown]) => (
        <Fact key={name} label={<Text>{labelOf(name)}</Text>}>
          <Part name={name} value={value} />
        </Fact>
      ))}
    </Facts>
  );
}

function List({ name, items }: { name: string; items: unknown[] }): ReactNode {
  const isRow = (item: unknown): item is Fields =>
    isObject(item) && !isPaperRef(item) && Object.values(item).every(isLeaf);
  const rows = items.filter(isRow);
  const names = [...new Set(rows.flatMap(Object.keys))];
  if (rows.length === items.length && names.length > 0 && names.length <= MOST_COLUMNS) {
    const columns = names.map((column) => ({
      header: spellInvisible(labelOf(column)),
      className: 'align-top **:wrap-break-word!',
      cell: (row: Fields) => Object.hasOwn(row, column) && <Part name={column} value={row[column]} />,
    }));
    return (
      <Table
        label={labelOf(name) || 'Entries'}
        columns={columns}
        rows={rows}
        rowKey={(_row, index) => index}
      />
    );
  }
  const style = !items.every(isLeaf)
    ? 'box divide-y *:px-4 *:py-3'
    : name === 'steps'
      ? 'list-decimal pl-5'
      : 'list-disc pl-5';
  return (
    <ul className={`${style} marker:text-muted`}>
      {items.map((item, index) => (
        <li key={index} className="py-0.5">
          <Part name={name} value={item} />
        </li>
      ))}
    </ul>
  );
}

/** Any part of a document, in the form that suits its shape. It leaves nothing out. */
export function Part({ name = '', value }: { name?: string; value: unknown }): ReactNode {
  if (isPaperRef(value)) {
    const { paper_id, hash, ...more } = value;
    return (
      <>
        <PaperLink paper_id={paper_id} hash={hash} />
        <Details fields={more} />
      </>
    );
  }
  if (isLeaf(value)) return <Leaf name={name} value={value} />;
  if (Object.keys(value as object).length === 0) return <p className="text-muted">None.</p>;
  return Array.isArray(value) ? <List name={name} items={value} /> : <Details fields={value as Fields} />;
}
