import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { afterOf } from '#core/review/groups.ts';
import type { RowRevision, Some } from '#core/review/revision.ts';
import { countOf, listOf } from '#core/text/words.ts';
import type { EffectRow } from '#core/writes/effect.ts';
import { API_URL } from '#console/api/client.ts';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { Change } from './cell.tsx';
import { RowKey, RowList } from './row-list.tsx';
import type { Source } from './rows.worker.ts';
import type { ReadRows } from './use-effect-review.ts';

const DONE = { insert: 'inserted', update: 'updated', delete: 'deleted' };

const headingOf = ({ count, first }: Some<unknown>, what: string): string =>
  `${countOf(count, 'row')} ${what}${count > first.length ? `. These are the first ${first.length}` : ''}`;

function Heading({ children }: { children: string }): ReactNode {
  return <p className="border-t bg-sunken px-3 py-1 text-xs font-medium">{children}</p>;
}

function Listed({ rows, what }: { rows: Some<EffectRow>; what: string }): ReactNode {
  const tables = [...new Set(rows.first.map(({ table }) => table))];
  const tableOf = (row: EffectRow): { columns: string[] } => ({
    columns: Object.keys(row.before ?? row.after ?? {}),
  });
  return (
    rows.count > 0 && (
      <>
        <Heading>{`${headingOf(rows, what)} (${listOf(tables, 'and')})`}</Heading>
        <RowList label={`Rows ${what}`} rows={rows.first} tableOf={tableOf} />
      </>
    )
  );
}

function Revision({ added, dropped, altered, same }: RowRevision): ReactNode {
  const counts = [
    [added.count, 'added'],
    [dropped.count, 'left out'],
    [altered.count, 'changed differently'],
    [same, 'as before'],
  ] as const;
  const phrases = counts
    .filter(([count]) => count > 0)
    .map(([count, what]) => `${countOf(count, 'row')} ${what}`);
  if (phrases.length === 0) return null;
  return (
    <div className="box overflow-hidden">
      <p className="px-3 py-2 font-medium">{listOf(phrases, 'and')}</p>
      <Listed rows={added} what="added" />
      <Listed rows={dropped} what="left out" />
      {altered.count > 0 && (
        <Heading>{headingOf(altered, 'changed differently: the earlier proposal, then this one')}</Heading>
      )}
      {altered.first.map(({ earlier, row, columns }, at) => (
        <div key={at} className="border-t px-3 py-1.5 font-mono text-xs/5 wrap-anywhere">
          <span className="font-medium">
            <Text>{row.table}</Text> <RowKey row={row} />
          </span>
          {earlier.action !== row.action ? (
            <p className="font-sans">
              Was to be {DONE[earlier.action]}, and is now {DONE[row.action]}.
            </p>
          ) : (
            columns.map((column) => (
              <p key={column} className="whitespace-pre-wrap">
                <Text>{column}</Text>{' '}
                <Change before={afterOf(earlier, column)} after={afterOf(row, column)} />
              </p>
            ))
          )}
        </div>
      ))}
    </div>
  );
}

/** How these rows differ from those of an earlier write, by key and by field. */
export function RevisedRows({ read, earlier }: { read: ReadRows; earlier: Source }): ReactNode {
  const query = useQuery({
    queryKey: ['revised rows', read.id, earlier.write],
    queryFn: () => read.reader.compare(API_URL, earlier),
    staleTime: Infinity,
  });
  return <Loaded query={query}>{(revision) => <Revision {...revision} />}</Loaded>;
}
