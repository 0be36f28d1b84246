import { useInfiniteQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { api, pagedList } from '#console/api/client.ts';
import { useTitleCount } from '#console/ui/page-title.ts';

function Count({ value = 0, isUrgent }: { value?: number; isUrgent?: boolean }): ReactNode {
  if (value === 0) return null;
  const look = isUrgent ? 'bg-accent-solid font-semibold text-white' : 'text-muted max-md:hidden';
  return (
    <span className={clsx('min-w-5 md:ml-auto rounded-full px-1.5 text-center text-xs/5 tabular-nums', look)}>
      {value > 999 ? '999+' : value}
    </span>
  );
}

export function InboxCount(): ReactNode {
  const total = useInfiniteQuery(pagedList('/inbox')).data?.pages[0]?.total;
  useTitleCount(total ?? 0);
  return <Count isUrgent value={total} />;
}

export function ActiveCaseCount(): ReactNode {
  return <Count value={api.useQuery('get', '/counts').data?.active_cases} />;
}

export function OpenGateCount(): ReactNode {
  return <Count value={api.useQuery('get', '/counts').data?.open_gates} />;
}
