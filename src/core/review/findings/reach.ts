import { countOf, listOf } from '#core/text/words.ts';
import { groupBy } from '#core/writes/rows.ts';
import type { WritePacketEffect } from '#generated/api.ts';
import { isScope } from '../column-names.ts';
import { asNote, warning, type Finding, type ReviewContext } from '../finding.ts';
import { beforeOf, isWritten, type Group } from '../groups.ts';

/** An order's lines go with the order. More than this for each row is seldom what someone had in mind. */
const ROUTINE_CASCADE = 10;
const LARGE_FAMILY = 100;

const someRows = (rows: number | null): string => (rows === null ? 'some rows' : countOf(rows, 'row'));

const total = (groups: readonly Group[]): number => groups.reduce((sum, { rows }) => sum + rows.length, 0);

/** Whether one of the deleted rows takes a great many with it, however few the others take. */
function hasLargeFamily({ table, rows }: Group, parents: readonly Group[]): boolean {
  const keys = new Set(parents.flatMap((group) => group.rows.flatMap(({ key }) => Object.values(key))));
  return table.columns
    .filter((column) => isScope(column) && rows.every((row) => keys.has(beforeOf(row, column))))
    .some((column) =>
      [...groupBy(rows, (row) => beforeOf(row, column)).values()].some(({ length }) => length > LARGE_FAMILY),
    );
}

/** What the write changes beyond the rows that it names. A trigger's inserts, such as audit rows, are routine. */
export function reachFindings({ unseen }: WritePacketEffect, groups: readonly Group[]): Finding[] {
  const own = groups.filter(({ cause }) => cause === 'step');
  const swept = groups.filter(({ cause, action }) => cause === 'cascade' && action === 'delete');
  const isSweeping =
    total(swept) > ROUTINE_CASCADE * total(own) || swept.some((group) => hasLargeFamily(group, own));
  const indirect = groups.flatMap(({ table: { table }, action, cause, rows }) => {
    if (cause === 'step' || action === 'insert') return [];
    const agent = cause === 'cascade' ? 'A foreign key' : 'A trigger';
    const found = warning(
      cause,
      undefined,
      rows,
      (count) =>
        `${agent} also ${action === 'delete' ? `deletes ${count} from` : `changes ${count} in`} ${table}`,
    );
    return action === 'delete' && (cause === 'trigger' || isSweeping) ? found : found.map(asNote);
  });
  const whole = [...new Set(groups.map(({ table }) => table))].flatMap((table) => {
    const touched = groups.filter(
      (group) => group.table === table && table.every_row && group.action !== 'insert',
    );
    const rows = touched.flatMap((group) => group.rows);
    const verb = touched.every(({ action }) => action === 'delete') ? 'deleted' : 'changed';
    if (rows.length === 1)
      return warning('every_row', undefined, rows, () => `The only row of ${table.table} is ${verb}`).map(
        asNote,
      );
    return warning(
      'every_row',
      undefined,
      rows,
      (count) => `Every row of ${table.table} is ${verb}: all ${count}`,
    );
  });
  const hidden = unseen.map(({ table, rows, why }): Finding => ({
    kind: 'unseen',
    level: 'warning',
    text: `It also changes ${someRows(rows)} of ${table} that cannot be shown. ${why}`,
    rows: [],
  }));
  return [...indirect, ...whole, ...hidden];
}

export function sensitiveFindings({ table, rows }: Group): Finding[] {
  return (table.sensitive ?? []).flatMap((column) =>
    warning(
      'sensitive',
      column,
      rows.filter((row) => isWritten(row, column)),
      (count) => `${column}, which is marked as sensitive, is set in ${count} of ${table.table}`,
    ),
  );
}

/** What cannot be taken back. That audit rows stay and clocks move on is as it should be, and no finding. */
export function irreversibleFindings(
  { revert_leaves, stays = [] }: WritePacketEffect,
  groups: readonly Group[],
  { requests }: ReviewContext,
): Finding[] {
  const left = revert_leaves.flatMap(({ table, rows, columns, why }): Finding[] => {
    const touched = groups.filter((group) => group.table.table === table);
    const isLog =
      touched.length > 0 && touched.every(({ cause, action }) => cause === 'trigger' && action === 'insert');
    const isClock = columns?.every((column) =>
      touched.some((group) => group.rows.some((row) => row.before && row.set_when_run?.includes(column))),
    );
    const text = columns
      ? `A revert would not restore ${listOf(columns, 'and')} in ${someRows(rows)} of ${table}`
      : `A revert would leave ${someRows(rows)} of ${table}. ${why}`;
    return isLog || isClock
      ? []
      : [{ kind: 'irreversible', level: 'warning', text, rows: touched.flatMap((group) => group.rows) }];
  });
  const others = [
    ...stays.map(({ table, rows, why }): [Finding['level'], string] => [
      'note',
      `This does not take back ${someRows(rows)} of ${table}. ${why}`,
    ]),
    ...(requests ? [['warning', 'A request cannot be taken back once it is sent'] as const] : []),
  ];
  return [
    ...left,
    ...others.map(([level, text]): Finding => ({ kind: 'irreversible', level, text, rows: [] })),
  ];
}
