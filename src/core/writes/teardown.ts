import type { RowDrift, WritePacketChange, WritePacketStep } from '../../generated/api.ts';
import { driftBetween, stateBefore } from './drift.ts';
import { netRows, pick, touchedRows, whereKey, type TouchedRow } from './rows.ts';
import type { SqlStep } from './steps.ts';

/** Steps, with what they did or would do. */
export interface Applied {
  steps: readonly WritePacketStep[];
  changes: readonly WritePacketChange[];
}

function undo({ table, key, before, after, written }: TouchedRow): SqlStep {
  const target = { kind: 'sql' as const, table, key: Object.keys(key) };
  if (!before) return { ...target, action: 'delete', where: whereKey(key) };
  if (!after) return { ...target, action: 'insert', values: before };
  return { ...target, action: 'update', values: pick(before, written), where: whereKey(key) };
}

/** The steps that take a write back: one a row, the last row first. A request has none. */
export function teardownOf({ steps, changes }: Applied): SqlStep[] {
  return steps
    .flatMap((step, index) => touchedRows(step, changes[index]))
    .reverse()
    .map(undo);
}

/** The rows that a teardown's dry run did not find as the write left them. */
export function changedSince(write: Applied, teardown: Applied): RowDrift[] {
  const left = netRows(write.steps, write.changes).map((row) => ({ ...row, row: row.after }));
  return driftBetween(left, netRows(teardown.steps, teardown.changes).map(stateBefore));
}
