import type { UseQueryResult } from '@tanstack/react-query';
import type { Stop } from '#generated/api.ts';
import { api } from '#console/api/client.ts';

export function useEngagedStops(): UseQueryResult<{ items: Stop[] }> {
  return api.useQuery('get', '/control/kill-switch', { params: { query: { engaged: true, limit: 500 } } });
}

export function coverOf({ target_name }: Stop): string {
  return target_name ?? 'all agents';
}

/** Never says "stopped" while a covered write is still running. */
export function headlineOf(stop: Stop): string {
  return `${stop.state === 'stop_requested' ? 'Stop requested for' : 'Stopped:'} ${coverOf(stop)}`;
}
