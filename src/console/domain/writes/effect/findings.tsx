import { clsx } from 'clsx';
import { CircleCheck, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { FindingSummary } from '#core/review/summary.ts';
import { countOf } from '#core/text/words.ts';
import { Button } from '#console/ui/button.tsx';
import { explain } from '#console/ui/explain.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { CellChange } from './cell.tsx';
import { RowKey } from './row-list.tsx';
import type { EffectReading } from './use-effect-review.ts';

/** More would push the change itself off the screen. */
const MOST_AT_FIRST = 4;

interface FindingsProps {
  reading: EffectReading;
  rowCount: number;
  onShow: (finding: number) => void;
  /** What can be done about a finding, such as striking its write. */
  actionFor?: (finding: FindingSummary) => ReactNode;
}

function Example({ finding: { example, column, lookAlike } }: { finding: FindingSummary }): ReactNode {
  if (!example || !column) return null;
  return (
    <span className="min-w-0 font-mono text-xs/6 whitespace-pre-wrap">
      <span className="font-medium">
        <Text>{example.table}</Text> <RowKey row={example} />
      </span>
      {': '}
      {example.before?.[column] === example.after?.[column] && <Text>{`${column} `}</Text>}
      <CellChange row={example} column={column} lookAlike={lookAlike} most={160} />
    </span>
  );
}

const placeOf = ({ example, column }: FindingSummary): string => `${example?.index} ${column}`;

function FindingList({
  findings,
  onShow,
  actionFor,
}: Pick<FindingsProps, 'onShow' | 'actionFor'> & { findings: FindingSummary[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen || findings.length <= MOST_AT_FIRST + 1 ? findings : findings.slice(0, MOST_AT_FIRST);
  const hidden = findings.slice(shown.length);
  const hiddenWarnings = hidden.filter(({ level }) => level === 'warning').length;
  return (
    <ul
      className={clsx('box divide-y overflow-hidden', findings[0]?.level === 'warning' && 'border-warn/50')}
    >
      {shown.map((finding, at) => {
        const isWarning = finding.level === 'warning';
        const Icon = isWarning ? TriangleAlert : Info;
        const isRepeat =
          finding.column && findings.slice(0, at).some((other) => placeOf(other) === placeOf(finding));
        return (
          <li key={at} className={clsx('flex gap-2 px-3', isWarning ? 'bg-warn-soft/50 py-2' : 'py-1')}>
            <Icon
              role="img"
              aria-label={isWarning ? 'Warning' : 'Note'}
              className={clsx('size-4 shrink-0', isWarning ? 'mt-0.5 text-warn' : 'mt-1 text-muted')}
            />
            <div
              className={clsx(
                'min-w-0 flex-1 wrap-anywhere',
                isWarning && 'flex flex-wrap items-center gap-x-3',
              )}
            >
              <p
                className={clsx(
                  isWarning ? 'font-medium' : 'mr-3 inline',
                  finding.column && !isRepeat && 'w-full',
                )}
              >
                <Text>{finding.text}</Text>
              </p>
              {!isRepeat && <Example finding={finding} />}
              {finding.count > 0 && (
                <button
                  type="button"
                  className="link min-h-6 text-xs whitespace-nowrap"
                  onClick={() => onShow(at)}
                >
                  Show {finding.count === 1 ? 'the row' : countOf(finding.count, 'row')}
                </button>
              )}
              {!isRepeat && actionFor?.(finding)}
            </div>
          </li>
        );
      })}
      {hidden.length > 0 && (
        <li className="px-3 py-1">
          <button type="button" className="link min-h-6" onClick={() => setOpen(true)}>
            Show{' '}
            {hiddenWarnings > 0
              ? countOf(hiddenWarnings, 'more warning')
              : countOf(hidden.length, 'more note')}
          </button>
        </li>
      )}
    </ul>
  );
}

/** The findings, worst first. With no warning, what was looked for. */
export function Findings({
  reading: { read, error, rowsFetched, retry },
  rowCount,
  ...list
}: FindingsProps): ReactNode {
  if (error) {
    const isAltered = error.name === 'AlteredRows';
    return (
      <Notice
        tone="bad"
        title={isAltered ? 'These are not the rows that were proposed' : 'The rows could not be checked'}
        action={
          <Button size="sm" onClick={retry}>
            Try again
          </Button>
        }
      >
        {isAltered
          ? `${error.message} Do not rely on them, and tell an administrator.`
          : explain(error.name === 'TypeError' ? new TypeError() : error)}
      </Notice>
    );
  }
  if (!read)
    return (
      <p role="status" aria-label="Loading" className="flex items-center gap-2 py-0.5 text-muted">
        <LoaderCircle aria-hidden className="size-4 animate-spin" />
        <span aria-hidden className="tabular-nums">
          Checking {rowsFetched > 0 && `${rowsFetched.toLocaleString('en-GB')} of `}
          {countOf(rowCount, 'row')}…
        </span>
      </p>
    );
  return (
    <>
      {rowCount > 0 && read.findings.every(({ level }) => level === 'note') && (
        <p className="flex gap-2 text-muted">
          <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-ok" />
          <span>
            <span className="font-medium text-ink">No warnings in {countOf(rowCount, 'row')}.</span> Looked
            for odd rows and values, disguised text and hidden reach.
          </span>
        </p>
      )}
      {read.findings.length > 0 && <FindingList findings={read.findings} {...list} />}
    </>
  );
}
