import { createFileRoute } from '@tanstack/react-router';
import { Inbox } from 'lucide-react';
import { pagedList, queryClient } from '#console/api/client.ts';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { InboxPage } from '#console/workspaces/inbox/inbox-page.tsx';
import { InboxCount } from '#console/app/shell/counts.tsx';

export const Route = createFileRoute('/_staff/inbox')({
  staticData: { workspace: { label: 'Inbox', icon: Inbox, key: 'i', order: 1, count: InboxCount } },
  validateSearch: searchParams({ item: anyText }),
  loader: () => void queryClient.prefetchInfiniteQuery(pagedList('/inbox')),
  component: InboxPage,
});
