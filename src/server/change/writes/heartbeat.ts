import type { Services } from '#server/platform/context.ts';
import type { WriteRow } from './tables.ts';

const BEATS_A_SILENCE = 3;

/** By the machine's own clock: whether a process is alive has nothing to do with a clock that can be moved. */
export function aliveUntil(services: Services): string {
  return new Date(Date.now() + services.settings.WRITE_SILENCE_MS).toISOString();
}

export function isAbandoned({ alive_until }: WriteRow): boolean {
  return alive_until === null || alive_until < new Date().toISOString();
}

/** Whether the write is still this attempt's. Whoever takes it away clears `alive_until`. */
export function isHeldBy(write: WriteRow, attempt: WriteRow): boolean {
  return write.attempts === attempt.attempts && write.alive_until !== null;
}

/** Tells other servers, for as long as `work` takes, that this write is not theirs to recover. */
export async function withHeartbeat<Value>(
  services: Services,
  { id, attempts }: WriteRow,
  work: () => Promise<Value>,
): Promise<Value> {
  const beat = (): Promise<unknown> =>
    services.store
      .write((db) =>
        db
          .updateTable('writes')
          .set({ alive_until: aliveUntil(services) })
          .where('id', '=', id)
          .where('attempts', '=', attempts)
          .where('alive_until', 'is not', null)
          .execute(),
      )
      .catch((err: unknown) => services.log.warn({ err, write: id }, 'a heartbeat was lost'));
  const timer = setInterval(() => void beat(), services.settings.WRITE_SILENCE_MS / BEATS_A_SILENCE);
  return work().finally(() => clearInterval(timer));
}
