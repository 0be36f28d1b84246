import { createFileRoute } from '@tanstack/react-router';
import { takeCarried } from '#console/api/carried-reads.ts';
import { api, queryClient } from '#console/api/client.ts';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { CasePage } from '#console/workspaces/cases/case-page.tsx';
import { firstCards } from '#console/workspaces/cases/stream/first-cards.ts';
import type { Case } from '#generated/api.ts';

const validateSearch = searchParams({
  kind: anyText,
  card: (text: string) => (/^[1-9]\d{0,14}$/.test(text) ? text : undefined),
});

export const Route = createFileRoute('/_staff/cases/$id')({
  validateSearch,
  loaderDeps: ({ search }) => search,
  loader({ params: { id }, deps }) {
    const initialData = takeCarried<Case>(`/cases/${id}`);
    void queryClient.prefetchQuery(
      api.queryOptions('get', '/cases/{id}', { params: { path: { id } } }, { initialData }),
    );
    void queryClient.prefetchQuery(firstCards(id, deps));
  },
  component: CasePage,
});
