import { useInfiniteQuery, type InfiniteData, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { AuditPage, operations } from '#generated/api.ts';
import { http, pagedList, queryClient } from '#console/api/client.ts';
import { pause } from '#console/pause.ts';

export type AuditFilters = NonNullable<operations['exportAudit']['parameters']['query']>;

interface Tail {
  list: UseInfiniteQueryResult<InfiniteData<AuditPage>>;
  /** How many matching records have been written since the list was read. */
  unseen: number;
  showNewest: () => void;
}

const WAIT_S = 25;
const PAUSE_MS = 500;
const PAUSE_AFTER_FAILURE_MS = 3000;

async function countNewRecords(
  filters: AuditFilters,
  head: number,
  signal: AbortSignal,
  report: (count: number) => void,
): Promise<void> {
  for (let after = head, count = 0; !signal.aborted;) {
    const query = { ...filters, after, wait: WAIT_S, limit: 500 };
    const page = (await http.GET('/control/audit', { signal, params: { query } }).catch(() => undefined))
      ?.data;
    if (page) {
      after = Number(page.next ?? page.head);
      report((count += page.items.length));
    }
    await pause(page ? PAUSE_MS : PAUSE_AFTER_FAILURE_MS);
  }
}

export function useAuditTail(filters: AuditFilters): Tail {
  const options = pagedList('/control/audit', { query: filters });
  const list = useInfiniteQuery({ ...options, gcTime: 0, refetchOnReconnect: false });
  const head = list.isPlaceholderData ? undefined : list.data?.pages[0]?.head;
  const asked = JSON.stringify(filters);
  const [news, setNews] = useState({ since: '', count: 0 });

  useEffect(() => {
    if (head === undefined) return;
    const following = new AbortController();
    void countNewRecords(JSON.parse(asked) as AuditFilters, head, following.signal, (count) =>
      setNews({ since: asked + head, count }),
    );
    return () => following.abort();
  }, [asked, head]);

  function showNewest(): void {
    queryClient.setQueryData<InfiniteData<AuditPage>>(
      options.queryKey,
      (data) => data && { pages: data.pages.slice(0, 1), pageParams: [undefined] },
    );
    void list.refetch({ cancelRefetch: false });
  }
  return { list, unseen: news.since === asked + head ? news.count : 0, showNewest };
}
