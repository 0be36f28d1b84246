import type {
  WritePacketChange,
  WritePacketRowChange,
  WritePacketStep,
  WriteShapeStep,
} from '#generated/api.ts';
import { PAGE_ROWS } from './effect.ts';
import { changedColumns, pick } from './rows.ts';
import type { SqlStep } from './steps.ts';

function undo({ table, key }: SqlStep, row: WritePacketRowChange): WriteShapeStep[] {
  const { before, after } = row;
  const target = { kind: 'sql' as const, table, key, count: '1' };
  const where = key.map((column) => ({ column, is: '=' as const, value: after?.[column] ?? null }));
  if (!before) return [{ ...target, action: 'delete', where }];
  if (!after) return [{ ...target, action: 'insert', values: before }];
  const values = pick(before, changedColumns(row));
  return Object.keys(values).length > 0 ? [{ ...target, action: 'update', values, where }] : [];
}

/** For structured steps that changed only their own few rows: the steps that take them back, one a row, the last first. */
export function teardownOf(
  steps: readonly WritePacketStep[],
  changes: readonly WritePacketChange[],
): WriteShapeStep[] {
  const isPlain = changes.every(({ indirect, matched }) => indirect === 0 && matched === undefined);
  const teardown = steps.flatMap((step, index) =>
    step.kind === 'sql' ? (changes[index]?.rows ?? []).flatMap((row) => undo(step, row)) : [],
  );
  return isPlain && teardown.length <= PAGE_ROWS ? teardown.reverse() : [];
}
