import type { Query } from '@tanstack/react-query';
import { SerialTask } from '#core/service/serial-task.ts';
import type { RealtimeEventsKind } from '#generated/api.ts';
import { REFRESHED_BY } from '#generated/tables.ts';
import { pause } from '#console/pause.ts';
import { queryClient } from './client.ts';

const PAUSE_BETWEEN_REFRESHES_MS = 250;
const LIVE_PATHS = Object.keys(REFRESHED_BY);

async function refresh(paths: readonly string[]): Promise<void> {
  const predicate = ({ queryKey }: Query): boolean => paths.includes(queryKey[1] as string);
  // A first read cannot be restarted, and may have left before the change. Let it land, then read again.
  const firstReads = queryClient.getQueryCache().findAll({ predicate, fetchStatus: 'fetching' });
  await Promise.allSettled(
    firstReads.flatMap((query) => (query.state.data === undefined ? (query.promise ?? []) : [])),
  );
  await queryClient.invalidateQueries({ predicate });
}

/** Re-reads all that openapi.yaml marks with `x-refreshed-by`. */
export function refreshAll(): Promise<void> {
  return refresh(LIVE_PATHS);
}

const outdated = new Set<string>();

const refreshOutdated = new SerialTask(async () => {
  const paths = [...outdated];
  outdated.clear();
  await refresh(paths);
  await pause(PAUSE_BETWEEN_REFRESHES_MS);
}, reportError);

/** However fast events come, each read is repeated a few times a second at most. */
export function refreshAfter(kind: RealtimeEventsKind): void {
  const paths = LIVE_PATHS.filter((path) => REFRESHED_BY[path]?.includes(kind));
  for (const path of paths) outdated.add(path);
  if (paths.length > 0) refreshOutdated.request();
}
