import type { InfiniteData, UseInfiniteQueryResult } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { useHotkey } from './hotkeys.ts';
import { Loaded } from './states.tsx';
import { BareTable, type TableProps } from './table.tsx';
import { useRowsAhead } from './use-rows-ahead.ts';
import { useSteadyRows } from './use-steady-rows.ts';

type PagedList<Row> = UseInfiniteQueryResult<InfiniteData<{ items: Row[] }>>;

export function ShowMore({
  list,
}: {
  list: Pick<PagedList<unknown>, 'hasNextPage' | 'isFetchingNextPage'> & { fetchNextPage: () => unknown };
}): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <div className="flex justify-center p-3">
      <Button isPending={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
        Show more
      </Button>
    </div>
  );
}

interface ListTableProps<Row> extends Omit<TableProps<Row>, 'rows'> {
  /** `useInfiniteQuery(pagedList(…))`. */
  list: PagedList<Row>;
  empty: ReactNode;
}

/** A paged list that fills the page. Give one link in each row `data-row-link`: `j` and `k` move between them. */
export function ListTable<Row>({ list, empty, ...table }: ListTableProps<Row>): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const filters = useLocation({ select: ({ href }) => href });
  const live = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const { rows, pointerProps } = useSteadyRows(live, table.rowKey, `${filters} ${list.isPlaceholderData}`);

  const [reached, setReached] = useState<{ index: number; filters: string }>();
  useRowsAhead(list, reached?.filters === filters ? rows.length - reached.index : Infinity);

  function moveFocus(step: number): void {
    const links = [...(frame.current?.querySelectorAll<HTMLElement>('[data-row-link]') ?? [])];
    const index = Math.max(0, links.indexOf(document.activeElement as HTMLElement) + step);
    links[index]?.focus();
    setReached({ index, filters });
  }
  useHotkey('j', () => moveFocus(1));
  useHotkey('k', () => moveFocus(-1));

  return (
    <Loaded query={list}>
      {() =>
        rows.length === 0 ? (
          empty
        ) : (
          <div
            ref={frame}
            aria-busy={list.isPlaceholderData}
            className={clsx(
              'relative min-h-0 flex-1 scroll-pt-10 overflow-auto',
              list.isPlaceholderData && 'cursor-progress',
            )}
          >
            <div {...pointerProps}>
              <BareTable
                {...table}
                rows={rows}
                className="max-sm:**:[th,td]:pr-2 max-sm:**:[th,td]:pl-4 sm:[&_tr>:first-child]:pl-5 sm:[&_tr>:last-child]:pr-5"
              />
            </div>
            <ShowMore list={list} />
          </div>
        )
      }
    </Loaded>
  );
}
