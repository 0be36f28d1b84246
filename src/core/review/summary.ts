import type { WritePacketEffect } from '#generated/api.ts';
import type { EffectTable } from '../writes/effect.ts';
import type { Finding } from './finding.ts';
import { columnsInOrder, groupId, groupsOf, numbered, type Group, type NumberedRow } from './groups.ts';
import type { Pattern } from './patterns.ts';

/** A group of so few rows is shown whole. */
export const FEW_ROWS = 6;

/** As much of a group as a page draws. */
export interface GroupSummary extends Pick<Group, 'table' | 'action' | 'cause' | 'written'> {
  id: string;
  count: number;
  columns: string[];
  /** The first few, which fit the patterns. */
  rows: NumberedRow[];
  patterns: (Omit<Pattern, 'rows'> & { count: number })[];
  exceptions: NumberedRow[];
  exceptionCount: number;
  /** The columns that a finding names, by row. */
  noted: Record<number, string[]>;
}

export interface FindingSummary extends Omit<Finding, 'rows'> {
  count: number;
  /** The groups that its rows are in. */
  groups: string[];
  example?: NumberedRow;
  /** The look-alike letter in the example. */
  lookAlike?: string;
  /** In a batch, the writes that its rows belong to. */
  writes: string[];
}

export interface ReviewSummary {
  findings: FindingSummary[];
  groups: GroupSummary[];
}

/** What can be said of a group from its first rows, before all have been read. */
export function outlineOf(group: Group): GroupSummary {
  const { table, action, cause, written, rows } = group;
  return {
    table,
    action,
    cause,
    written,
    id: groupId({ action, cause, table: table.table }),
    count: table.counts.find((each) => each.action === action && each.cause === cause)?.rows ?? 0,
    columns: columnsInOrder(group),
    rows: rows.slice(0, FEW_ROWS),
    patterns: [],
    exceptions: [],
    exceptionCount: 0,
    noted: {},
  };
}

export function outlinesOf(effect: WritePacketEffect): GroupSummary[] {
  return groupsOf(effect, numbered(effect.rows)).map(outlineOf);
}

function mergedTable(a: EffectTable, b: EffectTable): EffectTable {
  const union = (first: string[] = [], second: string[] = []): string[] => [
    ...new Set([...first, ...second]),
  ];
  const counts = a.counts.map((count) => ({ ...count }));
  for (const count of b.counts) {
    const same = counts.find(({ action, cause }) => action === count.action && cause === count.cause);
    if (same) same.rows += count.rows;
    else counts.push(count);
  }
  const columns = union(a.columns, b.columns);
  const changed = union(a.changed, b.changed);
  return { ...b, ...a, counts, columns, changed, sensitive: union(a.sensitive, b.sensitive) };
}

/** The writes of a batch, as if they were one. */
export function mergedEffect(effects: readonly WritePacketEffect[]): WritePacketEffect {
  const tables = new Map<string, EffectTable>();
  for (const table of effects.flatMap((effect) => effect.tables)) {
    const earlier = tables.get(table.table);
    tables.set(table.table, earlier ? mergedTable(earlier, table) : table);
  }
  return {
    tables: [...tables.values()],
    unseen: effects.flatMap(({ unseen }) => unseen),
    revert_leaves: effects.flatMap(({ revert_leaves }) => revert_leaves),
    stays: effects.flatMap(({ stays = [] }) => stays),
    rows: effects.flatMap(({ rows }) => rows),
    pages: effects.flatMap(({ pages }) => pages),
  };
}
