import { api } from '../../api/client.ts';
import type { Loadable } from '../../ui/states.tsx';

export type Progress = Record<'people' | 'agent' | 'connector', boolean>;

/** Read from what exists, so that a step counts however it was done. */
export function useFirstSteps(): Loadable<Progress> {
  const directory = api.useQuery('get', '/directory');
  const connectors = api.useQuery('get', '/control/connectors');
  const kinds = directory.data?.members.map(({ kind }) => kind);
  return {
    data: kinds &&
      connectors.data && {
        people: kinds.filter((kind) => kind === 'person').length > 1,
        agent: kinds.includes('agent'),
        connector: connectors.data.items.length > 0,
      },
    error: directory.error ?? connectors.error,
    refetch: () => Promise.all([directory.refetch(), connectors.refetch()]),
  };
}
