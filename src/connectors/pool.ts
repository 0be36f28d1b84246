import { Semaphore, withTimeout } from 'async-mutex';
import type { ConnectorLimits } from '#core/writes/connector-limits.ts';
import { countOf } from '#core/text/words.ts';
import { TargetBusy } from './result.ts';

const WAITS_FOR_TIMEOUTS = 3;

/** A connector is made afresh for each use, so its pool is kept here for as long as anyone uses it. */
const pools = new Map<string, { semaphore: Semaphore; callers: number; waiting: number }>();

export interface Turn {
  connections: number;
  /** An approved write goes before reads and dry runs, and the queue always has room for it. */
  isApproved: boolean;
}

/** Waits for room in the pool of this name, and gives the function that makes room again. */
export async function takeTurn(
  name: string,
  { pool_size, queue_size, timeout_ms }: ConnectorLimits,
  { connections, isApproved }: Turn,
): Promise<() => void> {
  const key = `${pool_size} ${name}`;
  const pool = pools.get(key) ?? { semaphore: new Semaphore(pool_size), callers: 0, waiting: 0 };
  if (!isApproved && pool.waiting >= queue_size)
    throw new TargetBusy(
      `The connector's queue is full, with ${countOf(queue_size, 'call')}. Try again shortly.`,
    );
  pools.set(key, pool);
  const leave = (): void => void (--pool.callers === 0 && pools.delete(key));

  const waitMs = timeout_ms * WAITS_FOR_TIMEOUTS;
  const mustWait = Number(pool.waiting > 0 || pool.semaphore.getValue() < connections);
  pool.callers += 1;
  pool.waiting += mustWait;
  try {
    const turn = mustWait
      ? withTimeout(
          pool.semaphore,
          waitMs,
          new TargetBusy(`The connector was busy with other calls for ${waitMs} ms. Try again shortly.`),
        )
      : pool.semaphore;
    const [, release] = await turn.acquire(Math.min(connections, pool_size), Number(isApproved));
    return () => {
      release();
      leave();
    };
  } catch (error) {
    leave();
    throw error;
  } finally {
    pool.waiting -= mustWait;
  }
}
