import { countOf } from '#core/text/words.ts';
import type { EffectRow } from '#core/writes/effect.ts';
import { groupBy, rowId } from '#core/writes/rows.ts';
import { figure, numberIn } from '../cells.ts';
import { isIdentifier } from '../column-names.ts';
import { warning, type Finding, type ReviewContext } from '../finding.ts';
import { afterOf, hasSettledKey, isWritten, type NumberedRow } from '../groups.ts';

/** Fewer earlier writes say little about what is usual. */
const ENOUGH_WRITES = 3;
const FAR_MORE = 5;

/** The size of the amount that a write's own steps put in a column. */
export function amountWritten(row: EffectRow, column: string): number {
  const isAmount =
    row.cause === 'step' &&
    isWritten(row, column) &&
    !Object.hasOwn(row.key, column) &&
    !isIdentifier(column);
  return isAmount ? Math.abs(numberIn(afterOf(row, column)) ?? 0) : 0;
}

export function unusualFindings(rows: readonly NumberedRow[], { earlier }: ReviewContext): Finding[] {
  if (!earlier || earlier.writes < ENOUGH_WRITES) return [];
  const those = `the last ${earlier.writes} writes of this kind`;
  const isMany = rows.length >= Math.max(FAR_MORE * earlier.most_rows, earlier.most_rows + 10);
  return [
    ...warning(
      'unusual',
      undefined,
      isMany ? rows : [],
      (count) => `It changes ${count}, and ${those} changed at most ${figure(earlier.most_rows)}`,
    ),
    ...earlier.largest.flatMap(({ table, column, value }) => {
      const large = rows.filter(
        (row) => row.table === table && value > 0 && amountWritten(row, column) >= FAR_MORE * value,
      );
      return warning(
        'unusual',
        column,
        large,
        (count) =>
          `${column} is far larger in ${count} than in ${those}, which wrote at most ${figure(value)}`,
      );
    }),
  ];
}

/** Of two writes that change one row, the second rolls back, because the row is no longer as it was shown. */
export function overlapFindings(rows: readonly NumberedRow[], { overlaps = [] }: ReviewContext): Finding[] {
  const isBatch = rows.some(({ write }) => write !== rows[0]?.write);
  if (overlaps.length === 0 && !isBatch) return [];
  const byId = groupBy(rows.filter(hasSettledKey), rowId);
  const shared = [...byId.values()].filter((same) => same.length > 1);
  return [
    ...overlaps.map(({ write_id, table, rows: count, keys }): Finding => ({
      kind: 'overlap',
      level: 'warning',
      text: `${write_id}, which was waiting when this was proposed, also changes ${countOf(count, 'of these rows', 'of these rows')} in ${table}`,
      rows: keys.flatMap((key) => byId.get(rowId({ table, key })) ?? []),
    })),
    ...warning(
      'overlap',
      undefined,
      shared.flat(),
      () =>
        `More than one of these writes changes the same ${shared.length === 1 ? 'row' : countOf(shared.length, 'row')}`,
    ),
  ];
}
