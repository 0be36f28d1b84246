import { useInfiniteQuery } from '@tanstack/react-query';
import { MessageSquareText, type LucideIcon } from 'lucide-react';
import type { SearchHit, SearchKind } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { explain } from '#console/ui/explain.ts';
import { useWorkspaces } from './use-workspaces.ts';

export interface Destination extends Pick<SearchHit, 'excerpt' | 'retired'> {
  to: string;
  search?: { card: string };
  label: string;
  icon: LucideIcon;
  hint: string;
}

interface Destinations {
  destinations: Destination[];
  /** They are still those of an earlier query. */
  isStale: boolean;
  emptyText: string;
  showMore?: () => void;
}

const HITS_A_PAGE = 12;

/** The lists inside a workspace. A workspace's own list says what it `finds`. */
const INNER_LISTS: Partial<Record<SearchKind, string>> = {
  write: '/gates/writes',
  batch: '/gates/batches',
  shape: '/gates/shapes',
  proposal: '/knowledge/proposals',
  exception: '/control/exceptions',
};

export function useDestinations(q: string): Destinations {
  const workspaces = useWorkspaces();
  const search = useInfiniteQuery({
    ...pagedList('/search', { query: { q, limit: HITS_A_PAGE } }),
    enabled: q !== '',
    gcTime: 0,
  });

  function destinationOf({ kind, id, title: label, case_id, ...shown }: SearchHit): Destination | [] {
    if (case_id)
      return {
        ...shown,
        label,
        to: `/cases/${case_id}`,
        search: { card: id },
        icon: MessageSquareText,
        hint: case_id,
      };
    const list = INNER_LISTS[kind];
    const home = workspaces.find(({ finds, to }) => finds === kind || list?.startsWith(to));
    return home
      ? { ...shown, label, to: `${list ?? home.to}/${encodeURIComponent(id)}`, icon: home.icon, hint: id }
      : [];
  }

  const pages = workspaces
    .filter(({ label }) => label.toLowerCase().startsWith(q.toLowerCase()))
    .map(({ to, label, icon, key }) => ({ to, label, icon, hint: `g ${key}` }));
  const hits = q === '' ? [] : (search.data?.pages.flatMap(({ items }) => items) ?? []);
  return {
    destinations: [...pages, ...hits.flatMap(destinationOf)],
    isStale: pages.length === 0 && (search.isPlaceholderData || search.isLoading),
    emptyText: search.error ? explain(search.error) : search.isFetching ? 'Searching…' : 'Nothing matches.',
    showMore: q !== '' && search.hasNextPage ? () => void search.fetchNextPage() : undefined,
  };
}
