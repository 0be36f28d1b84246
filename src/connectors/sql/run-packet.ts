import { hashJson } from '#core/json/hash.ts';
import { compareEffects, differingColumns, type Drift } from '#core/writes/drift.ts';
import { effectOf, effectOfSteps, hasKnownKey, type Effect, type EffectRow } from '#core/writes/effect.ts';
import { groupBy, pick, placeAfter, rowId } from '#core/writes/rows.ts';
import { countRows, matchedBy } from '#core/writes/steps.ts';
import { openEffect, type StoredEffect } from '#core/writes/stored-effect.ts';
import type { WritePacket, WritePacketStep } from '#generated/api.ts';
import type { ConnectorOperation, Receipt } from '../connector.ts';
import { Refused } from '../result.ts';
import { captureEffect } from './capture.ts';
import { valuesId, type Row, type Table } from './catalog.ts';
import type { Transaction } from './driver.ts';
import { refuseDrift } from './refusals.ts';
import { currentRows } from './restore.ts';
import type { Session } from './session.ts';

export function opened(stored: StoredEffect): Effect {
  const effect = openEffect(stored);
  if (!effect) throw new Refused('not_granted', 'The rows are not the ones that the packet names.');
  return effect;
}

export function approvedEffect({ packet, pages = [] }: ConnectorOperation): Effect {
  return opened({ effect: effectOf(packet), pages });
}

/** The effect that a revert takes back, if it is the one that its step names. */
export function restoredEffect(
  steps: readonly WritePacketStep[],
  restores?: StoredEffect,
): Effect | undefined {
  const step = steps.find((each) => each.kind === 'restore');
  if (step && (!restores || hashJson(restores.effect) !== step.effect_hash))
    throw new Refused('not_granted', 'The rows to restore are not the ones that the packet names.');
  return restores && opened(restores);
}

/** A table as an effect knows it, which may be by a key that a step gave it. */
export function tableOf(
  { catalog }: Transaction,
  { table: name, key }: Pick<EffectRow, 'table' | 'key'>,
): Table {
  const table = catalog.get(name);
  if (!table) throw new Refused('rejected', `There is no longer a table named ${name}.`);
  return { ...table, key: Object.keys(key) };
}

/** Each row as the target holds it now, at its key before the write or after it. */
export async function readRowsNow(
  transaction: Transaction,
  rows: readonly EffectRow[],
  side: 'before' | 'after',
): Promise<Map<EffectRow, Row | null>> {
  const sighted = new Map<EffectRow, Row | null>();
  for (const group of groupBy(rows, ({ table }) => table).values()) {
    const now = await currentRows({ transaction }, tableOf(transaction, group[0] as EffectRow), group, side);
    group.forEach((row, index) => sighted.set(row, now[index] ?? null));
  }
  return sighted;
}

/** A row that the write no longer changes may still be there, with the very change that tells why. */
async function withCauses({ transaction }: Session, drift: readonly Drift[]): Promise<Drift[]> {
  const missed = drift.filter(({ side, found }) => side === 'before' && !found).slice(0, 100);
  const now = new Map<Drift, Row>();
  for (const each of missed) {
    const table = tableOf(transaction, each);
    const [row] = await transaction.find('before', table, table.key, [each.key]);
    const found = row && each.expected && pick(row, Object.keys(each.expected));
    if (found && each.expected && differingColumns(each.expected, found).length > 0) now.set(each, found);
  }
  return drift.map((each) => ({ ...each, found: now.get(each) ?? each.found }));
}

function requireStatedCounts({ shape, counts }: WritePacket, { changes }: Receipt): void {
  for (const [index, step] of shape.steps.entries()) {
    const matched = matchedBy(changes[index]);
    if ('count' in step && matched !== counts[index])
      throw new Refused(
        'rows_changed',
        `Step ${index + 1} touches ${countRows(matched)}, not ${counts[index]}.`,
        [],
      );
  }
}

/** Runs the steps, takes their effect again, and refuses at any difference from the one that was approved. */
export async function applyPacket(
  session: Session,
  operation: ConnectorOperation,
): Promise<Receipt & { effect: Effect }> {
  const { packet } = operation;
  const changes = await session.apply(packet.steps);
  const found = packet.effect ? await captureEffect(session) : effectOfSteps(packet.steps, changes);
  const { drift, unseen, effect } = compareEffects(approvedEffect(operation), found);
  refuseDrift(await withCauses(session, drift));
  if (unseen) throw new Refused('rows_changed', unseen, []);
  requireStatedCounts(packet, { changes });
  return { changes, effect };
}

/** Reads every row that has a key once more, as form B does before it commits. */
export async function confirmRows({ transaction }: Session, { rows }: Effect): Promise<void> {
  const keyed = rows.filter((row) => hasKnownKey({ ...row, set_when_run: [] }));
  const taken = new Set(keyed.filter(({ after }) => after).map((row) => rowId(placeAfter(row))));
  const drift: Drift[] = [];
  for (const [row, found] of await readRowsNow(transaction, keyed, 'after')) {
    const bound = Object.keys(row.after ?? {}).filter((column) => !row.set_when_run?.includes(column));
    const isSame = row.after
      ? found && valuesId(found, bound) === valuesId(row.after, bound)
      : !found || taken.has(rowId(row));
    if (!isSame) drift.push({ ...placeAfter(row), side: 'after', expected: row.after, found });
  }
  refuseDrift(drift);
}
