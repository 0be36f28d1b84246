import { useQuery } from '@tanstack/react-query';
import { ApiError } from '#core/service/api-error.ts';
import type { Checkpoint } from '#core/ledger/chain.ts';
import { api, API_URL } from '#console/api/client.ts';
import type { KnownTree } from './prove-consistency.ts';
import { storedInBrowser } from './stored-in-browser.ts';

export interface Remembered extends Checkpoint {
  verified_at: string;
  /** The newest tree that is proven to begin with that record's, and the key that signs for it. */
  tree?: KnownTree;
}

const LOOK_AGAIN_MS = 60_000;

/** The last record that this browser verified. */
export const [useRemembered, remember] = storedInBrowser<Remembered>(`countersign.checkpoint.${API_URL}`);

/** Looks at every load and once a minute, so that nobody has to think of verifying to be warned. */
export function useCheckpointAlarm(): string | undefined {
  const remembered = useRemembered();
  const { data, error } = api.useQuery(
    'get',
    '/control/audit/{id}',
    { params: { path: { id: String(remembered?.seq_no) } } },
    { enabled: Boolean(remembered), refetchInterval: LOOK_AGAIN_MS },
  );
  const { data: fault } = useQuery({
    queryKey: ['consistency', remembered?.record_hash],
    queryFn: async () =>
      remembered?.tree
        ? (await import('./prove-consistency.ts')).proveConsistency(remembered.tree, (tree) =>
            remember({ ...remembered, tree }),
          )
        : null,
    enabled: Boolean(remembered?.tree),
    refetchInterval: LOOK_AGAIN_MS,
  });
  if (!remembered) return undefined;
  const record = `Record ${remembered.seq_no}, which this browser verified,`;
  if (error instanceof ApiError && error.status === 404)
    return `${record} is gone: the end of the ledger was cut off.`;
  if (data && !data.line.includes(remembered.record_hash))
    return `${record} has another hash now: the ledger was rewritten.`;
  return fault ?? undefined;
}
