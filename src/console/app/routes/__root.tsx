import { createRootRoute } from '@tanstack/react-router';
import { takeCarried } from '#console/api/carried-reads.ts';
import { api, queryClient } from '#console/api/client.ts';
import type { Me } from '#generated/api.ts';

export const Route = createRootRoute({
  // Loaders start their reads and do not wait, so that code and data arrive side by side.
  loader: () =>
    void queryClient.prefetchQuery(
      api.queryOptions('get', '/me', undefined, { initialData: takeCarried<Me>('/me') }),
    ),
});
