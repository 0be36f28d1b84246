import { api } from '#console/api/client.ts';
import type { Connector } from '#generated/api.ts';

const isDatabase = ({ settings }: Connector): boolean => ['postgres', 'sqlite'].includes(settings.kind);

/** Databases first, since most samples are about a table. */
export function useConnectorIds(): string[] {
  const connectors = api.useQuery('get', '/control/connectors').data?.items ?? [];
  return connectors.toSorted((a, b) => Number(isDatabase(b)) - Number(isDatabase(a))).map(({ id }) => id);
}
