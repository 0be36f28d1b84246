import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { describeDrift, type Drift } from '#core/writes/drift.ts';
import { pick, rowName } from '#core/writes/rows.ts';
import { countRows } from '#core/writes/steps.ts';
import { TargetBusy, Refused } from '../result.ts';
import type { Row, Table } from './catalog.ts';

/** Someone changed a row between our snapshot and our write. Nothing was kept, so it can be tried again. */
export class Overtaken extends Refused {}

export const stayedLocked = (lockWaitMs: number): Refused =>
  new TargetBusy(`The database stayed locked for ${lockWaitMs} ms.`);

export const notAllowed = (what: string, instead: string): Refused =>
  new Refused('not_allowed', `${what} is not allowed. ${instead}`);

export const PLAIN_STATEMENTS =
  'Send INSERT, UPDATE, DELETE or SELECT. Several, separated by semicolons, run as one transaction.';

export const functionNotAllowed = (name: string): Refused =>
  notAllowed(
    `The function ${name}`,
    'Use built-in functions that have no side effects, or ask an admin to add this one to the connector.',
  );

/** The same words whether or not the table exists, so that they tell nothing of what is out of reach. */
export const outOfReach = (name: string): Refused =>
  new Refused(
    'out_of_scope',
    `This connector may not touch the table ${name}, or there is none. Its schema lists the tables in reach.`,
  );

export const tooManyRows = (count: number): Refused =>
  new Refused(
    'too_large',
    `It would change ${countRows(count)}, above the limit of ${countRows(LIMITS.writeRows)} for one write. Send it in parts.`,
  );

export const tooManyBytes = (): Refused =>
  new Refused(
    'too_large',
    `Its rows are above the limit of ${formatBytes(LIMITS.writeBytes)}. Ask for fewer rows or columns at a time.`,
  );

export const hasNoKey = ({ name }: Table): Refused =>
  new Refused(
    'rejected',
    `${name} has no primary key or unique column, so its rows cannot be told apart. It can be read and inserted into, but not updated or deleted from.`,
  );

export const notUnique = ({ name }: Table, key: readonly string[], row: Row): Refused =>
  new Refused(
    'rejected',
    `${rowName({ table: name, key: pick(row, key) })} is not exactly one row. A step's key must identify its rows.`,
  );

export function refuseDrift(drift: readonly Drift[]): void {
  if (drift.length === 0) return;
  const departure = describeDrift(drift);
  throw new Refused('rows_changed', departure.reason, departure.drift);
}

/** Why a table cannot be used at all, if its rows would give away the order of a masked key. */
export function storedInMaskedOrder({ name, columns }: Table): string | undefined {
  const key = columns.find(({ masked, orderedBy }) => masked && orderedBy === 'table');
  return (
    key &&
    `${name} is stored in the order of ${key.name}, which is masked, so its rows would give that order away. Take the mask off, or give the table another key.`
  );
}

/** What follows these words may quote a value, so masking looks for them. */
export const REVERT_REFUSED = 'A revert would be refused: ';
export const NOT_REPEATABLE =
  'Two dry runs on the same data gave different rows, so nobody could approve it. Name the rows and values.';
