import { createFileRoute } from '@tanstack/react-router';
import { Inbox } from 'lucide-react';
import { takeCarried } from '#console/api/carried-reads.ts';
import { pagedList, queryClient, type PageOf } from '#console/api/client.ts';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { InboxPage } from '#console/workspaces/inbox/inbox-page.tsx';
import { InboxCount } from '#console/app/shell/counts.tsx';

export const Route = createFileRoute('/_staff/inbox')({
  staticData: { workspace: { label: 'Inbox', icon: Inbox, key: 'i', order: 1, count: InboxCount } },
  validateSearch: searchParams({ item: anyText }),
  loader() {
    const first = takeCarried<PageOf<'/inbox'>>('/inbox');
    const initialData = first && { pages: [first], pageParams: [undefined] };
    void queryClient.prefetchInfiniteQuery({ ...pagedList('/inbox'), initialData });
  },
  component: InboxPage,
});
