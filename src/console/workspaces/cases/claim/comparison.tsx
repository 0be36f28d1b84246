import { clsx } from 'clsx';
import { Check, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { compareValues, type ComparedValue } from '#core/claims/comparison.ts';
import { isObject } from '#core/json/json.ts';
import { countOf } from '#core/text/words.ts';
import type { ClaimEvidence } from '#generated/api.ts';
import { Button } from '#console/ui/button.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Text } from '#console/ui/text.tsx';

const FIRST_VALUES = 6;

const nameOf = ({ path }: ComparedValue): string => path.join(' · ') || 'Result';

/** Text is quoted only where it could be mistaken for the other side's number, truth value or null. */
export function shown(value: unknown, other: unknown): string {
  if (value === undefined) return 'absent';
  if (value === null && isObject(other)) return 'no row';
  if (Array.isArray(value) && value.length === 0) return 'no rows';
  const isPlainText =
    typeof value === 'string' && value !== '' && value === value.trim() && value !== JSON.stringify(other);
  return isPlainText ? value : JSON.stringify(value);
}

function Observed({ expected, observed, agrees }: ComparedValue): ReactNode {
  const Icon = agrees ? Check : X;
  return (
    <span
      className={clsx(
        'inline-flex items-start gap-1.5',
        !agrees && '-mx-1 rounded bg-bad-soft px-1 font-semibold text-bad',
      )}
    >
      <Icon
        role="img"
        aria-label={agrees ? 'As expected' : 'Differs'}
        className={clsx('mt-1 size-3 shrink-0', agrees && 'text-ok')}
      />
      <span className="min-w-0">
        <Text>{shown(observed, expected)}</Text>
      </span>
    </span>
  );
}

const CELL = 'py-1.5! align-top wrap-anywhere';
const VALUE = `${CELL} w-[27%] [&:is(td)]:font-mono [&:is(td)]:text-xs/5`;
const COLUMNS: Column<ComparedValue>[] = [
  { header: 'Value', className: `${CELL} text-muted`, cell: (value) => <Text>{nameOf(value)}</Text> },
  {
    header: 'Expected',
    className: VALUE,
    cell: ({ expected, observed }) => <Text>{shown(expected, observed)}</Text>,
  },
];

export function Comparison({ piece }: { piece: ClaimEvidence }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const values = compareValues(piece.expected, piece.observed_value);
  const differingFirst =
    values.length > FIRST_VALUES ? values.toSorted((a, b) => Number(a.agrees) - Number(b.agrees)) : values;
  const rows = showsAll ? differingFirst : differingFirst.slice(0, FIRST_VALUES);
  const last: Column<ComparedValue> =
    piece.source === 'claimant'
      ? {
          header: 'Reported',
          className: VALUE,
          cell: ({ expected, observed }) => <Text>{shown(observed, expected)}</Text>,
        }
      : { header: 'Observed', className: VALUE, cell: (value) => <Observed {...value} /> };
  return (
    <div>
      <Table
        label={`Values of ${piece.id}`}
        columns={[...COLUMNS, last]}
        rows={rows}
        rowKey={(_row, index) => index}
      />
      {values.length > FIRST_VALUES && (
        <Button size="sm" variant="quiet" className="mt-1" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${countOf(values.length, 'value')}`}
        </Button>
      )}
    </div>
  );
}
