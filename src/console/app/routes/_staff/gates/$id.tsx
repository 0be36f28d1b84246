import { createFileRoute } from '@tanstack/react-router';
import { api, queryClient } from '#console/api/client.ts';
import { GatePage } from '#console/workspaces/gates/gate-page.tsx';

export const Route = createFileRoute('/_staff/gates/$id')({
  loader: ({ params }) =>
    void queryClient.prefetchQuery(api.queryOptions('get', '/gates/{id}', { params: { path: params } })),
  component: GatePage,
});
