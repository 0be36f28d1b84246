import type { Outage } from '#generated/api.ts';
import { api } from './client.ts';

const ASK_EVERY_MS = 5000;

/** Why the server cannot write to its store, if it cannot. It then cannot announce that either, so this asks. */
export function useOutage(): Outage | undefined {
  const options = { refetchInterval: ASK_EVERY_MS, refetchOnWindowFocus: true, retry: false };
  return api.useQuery('get', '/readiness', undefined, options).data?.outage ?? undefined;
}
