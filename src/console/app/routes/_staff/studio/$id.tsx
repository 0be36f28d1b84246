import { createFileRoute } from '@tanstack/react-router';
import { api, queryClient } from '#console/api/client.ts';
import { oneOf, searchParams } from '#console/ui/search-params.ts';
import { ArtefactPage } from '#console/workspaces/studio/artefact-page.tsx';

export const Route = createFileRoute('/_staff/studio/$id')({
  validateSearch: searchParams({
    view: oneOf(['read', 'rules', 'edit', 'changes', 'history']),
    step: oneOf(['try', 'evaluate', 'approve', 'publish']),
  }),
  loader: ({ params }) =>
    void queryClient.prefetchQuery(
      api.queryOptions('get', '/studio/artefacts/{id}', { params: { path: params } }),
    ),
  component: ArtefactPage,
});
