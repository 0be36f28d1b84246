import { boundColumns, hasKnownKey, withoutUnknownKeys, type EffectRow } from '#core/writes/effect.ts';
import { agreeOn, rowName } from '#core/writes/rows.ts';
import type { ConnectorOperation, Landed } from '../connector.ts';
import type { Transaction } from './driver.ts';
import { approvedEffect, readRowsNow } from './run-packet.ts';

/** Asks by the transaction's id where the database keeps such a record, and otherwise looks at the rows. */
export async function judgeLanded(transaction: Transaction, operation: ConnectorOperation): Promise<Landed> {
  const fate = operation.transactionId && (await transaction.fateOf?.(operation.transactionId));
  if (fate === 'aborted') return { answer: 'none', reason: 'Its transaction was rolled back.' };
  if (fate !== 'committed') return judgeByRows(transaction, operation);
  const effect = withoutUnknownKeys(approvedEffect(operation));
  return { answer: 'all', changes: operation.packet.changes, effect };
}

/** It needs no table of ours in the target, but cannot tell who made a matching change. */
async function judgeByRows(transaction: Transaction, operation: ConnectorOperation): Promise<Landed> {
  const effect = approvedEffect(operation);
  const keyed = effect.rows.filter(hasKnownKey);
  const atOldKey = await readRowsNow(transaction, keyed, 'before');
  const atNewKey = await readRowsNow(transaction, keyed, 'after');

  const changing = keyed.filter((row) => !agreeOn(boundColumns(row), row.before, row.after));
  // The rows of a trigger, such as a counter, are the likeliest to have moved on since.
  const own = changing.filter(({ cause }) => cause !== 'trigger');
  const telling = own.length > 0 ? own : changing;
  const isWaiting = (row: EffectRow): boolean =>
    agreeOn(boundColumns(row), row.before, atOldKey.get(row) ?? null);
  const hasLanded = (row: EffectRow): boolean =>
    agreeOn(boundColumns(row), row.after, atNewKey.get(row) ?? null);
  const waiting = telling.filter(isWaiting);
  const landed = telling.filter(hasLanded);
  const strange = telling.filter((row) => !isWaiting(row) && !hasLanded(row));
  const names = (rows: readonly EffectRow[]): string => rows.slice(0, 5).map(rowName).join(', ');

  if (strange.length > 0)
    return { answer: 'unknown', reason: `Neither as before nor as approved: ${names(strange)}.` };
  if (telling.length === 0 && effect.rows.some((row) => !hasKnownKey(row) || row.set_when_run))
    return {
      answer: 'unknown',
      reason: 'Its rows get their keys or values when it runs, so the target cannot be asked for them.',
    };
  if (waiting.length > 0 && landed.length === 0)
    return { answer: 'none', reason: 'Every row is as it was before the write.' };
  if (waiting.length > 0)
    return {
      answer: 'partial',
      reason: `As approved: ${names(landed)}. Still as before: ${names(waiting)}.`,
    };

  const known = withoutUnknownKeys(effect);
  const rows = known.rows.map((row) => ({ ...row, after: row.after && (atNewKey.get(row) ?? row.after) }));
  return { answer: 'all', changes: operation.packet.changes, effect: { ...known, rows } };
}
