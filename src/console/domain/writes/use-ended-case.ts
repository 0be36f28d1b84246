import { hasEnded } from '#core/cases/case-rules.ts';
import { api } from '#console/api/client.ts';

/** Why nothing new can be proposed on this case, if it has ended. */
export function useEndedCase(id: string): string | undefined {
  const state = api.useQuery('get', '/cases/{id}', { params: { path: { id } } }).data?.state;
  return state && hasEnded(state) ? `${id} is ${state}. An engineer has to reopen it first.` : undefined;
}
