import type { WriteHistory } from '#generated/api.ts';
import { countOf } from '../text/words.ts';
import type { NumberedRow } from './groups.ts';

/** Worst first. Policies name these, so a kind is never renamed. */
export const FINDING_KINDS = [
  'text',
  'every_row',
  'unseen',
  'value',
  'sensitive',
  'pattern',
  'cascade',
  'trigger',
  'unusual',
  'overlap',
  'irreversible',
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

export interface Finding {
  kind: FindingKind;
  /** A note is worth knowing, and common in good writes. */
  level: 'warning' | 'note';
  text: string;
  column?: string;
  /** Empty when there is no row to show. */
  rows: readonly NumberedRow[];
}

/** What findings need to know besides the effect. All of it is hashed with the gate. */
export interface ReviewContext extends WriteHistory {
  /** When the write was proposed. */
  at: string;
  /** How many requests it sends outside any transaction. */
  requests?: number;
}

/** One warning about a column, or none when there are no rows. `text` is given "3 rows". */
export function warning(
  kind: FindingKind,
  column: string | undefined,
  rows: readonly NumberedRow[],
  text: (count: string, first: NumberedRow) => string,
): Finding[] {
  const [first] = rows;
  return first
    ? [{ kind, level: 'warning', text: text(countOf(rows.length, 'row'), first), column, rows }]
    : [];
}

export const asNote = (finding: Finding): Finding => ({ ...finding, level: 'note' });
