import { useEffect } from 'react';

const parts = { count: 0, page: '' };

function show(change: Partial<typeof parts>): void {
  const { count, page } = Object.assign(parts, change);
  document.title = `${count > 0 ? `(${count}) ` : ''}${page ? `${page} · ` : ''}Countersign`;
}

export function usePageTitle(page: string): void {
  useEffect(() => show({ page }), [page]);
}

/** Puts the number of things that wait in front of the tab's title. */
export function useTitleCount(count: number): void {
  useEffect(() => show({ count }), [count]);
}
