import { api } from '#console/api/client.ts';

/** Databases first, since most samples are about a table. */
export function useConnectorIds(): string[] {
  const connectors = api.useQuery('get', '/control/connectors').data?.items ?? [];
  return connectors
    .toSorted((a, b) => Number(a.settings.kind === 'http') - Number(b.settings.kind === 'http'))
    .map(({ id }) => id);
}
