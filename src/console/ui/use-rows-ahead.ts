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
  // Read on every render: a query reports changes only to those of its fields that have been read.
  const { hasNextPage, isFetching, isError, fetchNextPage } = list;
  const isWanted = rowsLeft <= ROWS_AHEAD && hasNextPage && !isFetching && !isError;
  useEffect(() => {
    if (isWanted) void fetchNextPage();
  }, [isWanted, fetchNextPage]);
}
