import { readerFor, SYSTEM, type Change, type Reader } from './context.ts';
import type { Job } from './jobs.ts';
import { transact } from './transact.ts';

/** A job that settles whatever has fallen due. `settle` must take each row out of what `findDue` finds. */
export function sweep<Row>(
  name: string,
  findDue: (reader: Reader) => Promise<Row[]>,
  settle: (change: Change, row: Row) => Promise<void>,
): Job {
  return {
    name,
    everySeconds: 1,
    async run(services) {
      while ((await findDue(readerFor(services))).length > 0) {
        await transact(services, SYSTEM, async (change) => {
          // Read again: a person or another server may have got there first.
          for (const row of await findDue(change)) await settle(change, row);
        });
      }
    },
  };
}
