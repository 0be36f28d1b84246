import { takeTurn } from '../pool.ts';
import type { Driver, Transaction, TransactionOptions } from './driver.ts';

/** Begins a transaction once the connector's pool has room for it, however many callers there are. */
export async function beginInTurn(
  name: string,
  driver: Driver,
  options: TransactionOptions,
): Promise<Transaction> {
  const { purpose, limits, writeId } = options;
  const address = driver.address();
  const isApproved = writeId !== undefined;
  const held: (() => void)[] = [];
  const release = (): void => held.forEach((each) => each());
  try {
    // Our own writers queue here, so that only others count against the limit on lock waits.
    if (driver.hasOneWriter && purpose !== 'read')
      held.push(await takeTurn(address, { ...limits, pool_size: 1 }, { connections: 1, isApproved }));
    const connections = purpose === 'write' ? driver.connectionsOfWrite : 1;
    held.push(await takeTurn(`${name} ${address}`, limits, { connections, isApproved }));
    const transaction = await driver.begin(options);
    let closing: Promise<void> | undefined;
    return { ...transaction, close: () => (closing ??= transaction.close().finally(release)) };
  } catch (error) {
    release();
    throw error;
  }
}
