import { useEffect } from 'react';

const ROWS_AHEAD = 10;

interface Pageable {
  hasNextPage: boolean;
  isFetching: boolean;
  isError: boolean;
  fetchNextPage: () => unknown;
}

/** Reads a list's next page as the keyboard nears the end of what is there, so that `j` does not stop at it. */
export function useRowsAhead(list: Pageable, rowsLeft: number): void {
  const { fetchNextPage } = list;
  const isWanted = rowsLeft <= ROWS_AHEAD && list.hasNextPage && !list.isFetching && !list.isError;
  useEffect(() => {
    if (isWanted) void fetchNextPage();
  }, [isWanted, fetchNextPage]);
}
