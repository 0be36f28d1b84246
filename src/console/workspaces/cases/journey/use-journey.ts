import type { UseQueryResult } from '@tanstack/react-query';
import type { Journey } from '#generated/api.ts';
import { api } from '#console/api/client.ts';

/** One read serves the tracker, the obligations and the sub-cases. */
export function useJourney(
  id: string,
): Pick<UseQueryResult<Journey, unknown>, 'data' | 'isError' | 'refetch'> {
  return api.useQuery('get', '/cases/{id}/journey', { params: { path: { id } } });
}
