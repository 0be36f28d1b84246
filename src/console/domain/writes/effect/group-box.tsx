import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { FEW_ROWS, type GroupSummary } from '#core/review/summary.ts';
import { countOf } from '#core/text/words.ts';
import { phraseOf } from '#core/writes/consequence.ts';
import { Button } from '#console/ui/button.tsx';
import { Text } from '#console/ui/text.tsx';
import { RowList } from './row-list.tsx';

const CAUSES = { step: '', cascade: ', through a foreign key', trigger: ', by a trigger' };
const SUBHEADING = 'border-t px-3 py-1 text-xs font-medium';

/** "Delete 14 rows from orders, through a foreign key". */
export function titleOf({ action, cause, count, table }: GroupSummary): string {
  const phrase = phraseOf({ action, rows: count, table: table.table });
  return `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}${CAUSES[cause]}`;
}

function Phrases({ phrases }: { phrases: readonly { column: string; text: string }[] }): ReactNode {
  return phrases.map(({ column, text }, at) => (
    <span key={column}>
      {at > 0 && '; '}
      <code className="font-mono text-xs font-semibold">
        <Text>{column}</Text>
      </code>{' '}
      <Text>{text}</Text>
    </span>
  ));
}

function Patterns({ group: { patterns, action } }: { group: GroupSummary }): ReactNode {
  const isLastToShare = (at: number): boolean =>
    JSON.stringify(patterns[at]?.shared) !== JSON.stringify(patterns[at + 1]?.shared);
  return (
    <ul aria-label="Patterns" className="space-y-0.5 border-t px-3 py-2 wrap-anywhere">
      {patterns.map(({ count, changes, shared }, at) => (
        <li key={at}>
          <p className="text-base">
            <span className="font-semibold tabular-nums">{countOf(count, 'row')}: </span>
            <Phrases phrases={action === 'update' ? changes : shared} />
            {action === 'update' && changes.length === 0 && 'the write leaves their values as they are'}
            {action !== 'update' && shared.length === 0 && 'each with values of its own'}
          </p>
          {action === 'update' && shared.length > 0 && isLastToShare(at) && (
            <p className="text-muted">
              In each, <Phrases phrases={shared} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

function Rows({ group }: { group: GroupSummary }): ReactNode {
  const { count, rows, patterns, exceptions, exceptionCount, table, noted } = group;
  const list = { tableOf: () => table, noted };
  if (rows.length === count)
    return (
      <>
        {count > 1 && group.action === 'update' && patterns.length === 1 && <Patterns group={group} />}
        <RowList label={titleOf(group)} rows={rows} {...list} />
      </>
    );
  return (
    <>
      {patterns.length > 0 && <Patterns group={group} />}
      {exceptions.length > 0 && (
        <>
          <p className={`${SUBHEADING} bg-warn-soft text-warn`}>
            {countOf(exceptionCount, 'row does', 'rows do')} not fit
            {exceptionCount > exceptions.length && `. These are the first ${exceptions.length}`}
          </p>
          <RowList label={`Exceptions in ${table.table}`} rows={exceptions} {...list} />
        </>
      )}
      {rows.length > 0 && (
        <>
          <p className={`${SUBHEADING} text-muted`}>
            {exceptions.length > 0 ? 'Examples of the rest' : 'For example'}
          </p>
          <RowList
            label={`Examples from ${table.table}`}
            rows={patterns.length > 0 ? rows : rows.slice(0, FEW_ROWS / 2)}
            {...list}
          />
        </>
      )}
    </>
  );
}

/** What happens to one table for one cause. Rows that merely follow, such as audit rows, start folded. */
export function GroupBox({ group, onShowAll }: { group: GroupSummary; onShowAll?: () => void }): ReactNode {
  const isFolded = group.cause !== 'step' && group.action !== 'update';
  return (
    <div className="relative box overflow-hidden">
      <details open={!isFolded}>
        <summary className="bg-sunken py-2 pr-10 pl-7.5 -indent-4.5 font-medium sm:pr-28 wrap-anywhere -outline-offset-2">
          <Text>{titleOf(group)}</Text>
        </summary>
        <Rows group={group} />
      </details>
      {onShowAll && (
        <Button
          size="sm"
          variant="quiet"
          icon={Table2}
          aria-label={`All rows: ${titleOf(group)}`}
          className="absolute top-1 right-1"
          onClick={onShowAll}
        >
          <span className="max-sm:hidden">All rows</span>
        </Button>
      )}
    </div>
  );
}
