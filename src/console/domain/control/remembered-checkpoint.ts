import { useSyncExternalStore } from 'react';
import { ApiError } from '../../../core/api-error.ts';
import type { Checkpoint } from '../../../core/chain.ts';
import { api, API_URL } from '../../api/client.ts';

export interface Remembered extends Checkpoint {
  verified_at: string;
}

const KEY = `countersign.checkpoint.${API_URL}`;
const LOOK_AGAIN_MS = 60_000;

function onStorage(listener: () => void): () => void {
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

export function remember(checkpoint: Remembered | undefined): void {
  if (checkpoint) localStorage.setItem(KEY, JSON.stringify(checkpoint));
  else localStorage.removeItem(KEY);
  // The browser tells only the other tabs.
  dispatchEvent(new Event('storage'));
}

/** The last record that this browser verified. */
export function useRemembered(): Remembered | undefined {
  const text = useSyncExternalStore(onStorage, () => localStorage.getItem(KEY));
  return text === null ? undefined : (JSON.parse(text) as Remembered);
}

/** Asks the server for the remembered record alone, so that nobody has to think of verifying to be warned. */
export function useCheckpointAlarm(): string | undefined {
  const remembered = useRemembered();
  const { data, error } = api.useQuery(
    'get',
    '/control/audit/{id}',
    { params: { path: { id: String(remembered?.seq_no) } } },
    { enabled: Boolean(remembered), refetchInterval: LOOK_AGAIN_MS },
  );
  if (!remembered) return undefined;
  const record = `Record ${remembered.seq_no}, which this browser verified,`;
  if (error instanceof ApiError && error.status === 404)
    return `${record} is gone: the end of the ledger was cut off.`;
  if (data && !data.line.includes(remembered.record_hash))
    return `${record} has another hash now: the ledger was rewritten.`;
  return undefined;
}
