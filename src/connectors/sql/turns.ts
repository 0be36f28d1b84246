import { Semaphore, withTimeout } from 'async-mutex';
import { Refused } from '../result.ts';
import type { Driver, Transaction, TransactionOptions } from './driver.ts';

/** A write holds two connections to PostgreSQL, or one process for SQLite. */
const TRANSACTIONS_AT_ONCE = 4;
const WAITS_FOR_TIMEOUTS = 3;

const turns = new Map<string, Semaphore>();

/** Begins a transaction once the database has room for it, however many callers there are. */
export async function beginInTurn(driver: Driver, options: TransactionOptions): Promise<Transaction> {
  const address = driver.address();
  const semaphore = turns.get(address) ?? new Semaphore(TRANSACTIONS_AT_ONCE);
  turns.set(address, semaphore);
  const waitMs = options.timeoutMs * WAITS_FOR_TIMEOUTS;
  const busy = new Refused('timed_out', `The database was busy with our other work for ${waitMs} ms.`);
  const [, release] = await withTimeout(semaphore, waitMs, busy).acquire();
  try {
    const transaction = await driver.begin(options);
    let closing: Promise<void> | undefined;
    return { ...transaction, close: () => (closing ??= transaction.close().finally(release)) };
  } catch (error) {
    release();
    throw error;
  }
}
