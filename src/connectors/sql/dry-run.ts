import { compareEffects, describeDrift } from '#core/writes/drift.ts';
import type { Effect, EffectGap } from '#core/writes/effect.ts';
import { describeLeftovers, leftoversOf } from '#core/writes/leftovers.ts';
import type { WritePacketStep } from '#generated/api.ts';
import type { Receipt } from '../connector.ts';
import { Refused, TargetBusy } from '../result.ts';
import { captureEffect } from './capture.ts';
import { NOT_REPEATABLE, Overtaken, REVERT_REFUSED } from './refusals.ts';
import { planRestore, restore } from './restore.ts';
import { Session } from './session.ts';
import { markSetWhenRun, mayVary } from './set-when-run.ts';

/** With no trigger, no unique value that moves and every privilege, a revert is the plain inverse. */
function surelyReverts(session: Session, effect: Effect): boolean {
  const { catalog } = session.transaction;
  const planned = [...planRestore(session, effect)];
  const actions = new Set(effect.tables.flatMap(({ counts }) => counts.map(({ action }) => action)));
  return (
    planned.reduce((sum, [, { length }]) => sum + length, 0) === effect.rows.length &&
    !(actions.has('insert') && actions.size > 1) &&
    planned.every(([table, rows]) => {
      const changed = effect.tables.find((each) => each.table === table.name)?.changed ?? [];
      const movesUnique =
        rows.some(({ action }) => action === 'update') &&
        table.columns.some(({ name, unique }) => unique && changed.includes(name));
      return catalog.triggersOn(table).length === 0 && !movesUnique;
    })
  );
}

/** Tries the revert too, in the same transaction, and reports what is then still not as it was. */
async function tryRevert(session: Session, effect: Effect): Promise<EffectGap[]> {
  if (surelyReverts(session, effect)) return [];
  try {
    if (planRestore(session, effect).size > 0) await restore(session, effect);
    return describeLeftovers((await captureEffect(session)).rows);
  } catch (error) {
    const isPassing = error instanceof Overtaken || error instanceof TargetBusy;
    if (!(error instanceof Refused) || isPassing || error.code === 'unreachable') throw error;
    return effect.tables.map(({ table, counts }) => ({
      table,
      rows: counts.reduce((sum, { rows }) => sum + rows, 0),
      why: REVERT_REFUSED + error.message,
    }));
  }
}

/** Runs the steps and keeps nothing. Gives all that they change, what of that varies, and what a revert would leave. */
export async function dryRun(
  first: Session,
  steps: readonly WritePacketStep[],
): Promise<Receipt & { effect: Effect }> {
  const { transaction, settings, restores } = first;
  const changes = await first.apply(steps);
  let session = first;
  let effect = await captureEffect(first);
  let latest = effect;

  if (mayVary(first, effect)) {
    await transaction.restart();
    session = new Session(transaction, settings, restores);
    await session.apply(steps);
    const second = await captureEffect(session);
    effect = markSetWhenRun(first, effect, second);
    const compared = compareEffects(effect, second);
    if (compared.drift.length > 0) {
      const { reason } = describeDrift(compared.drift);
      throw new Refused('not_allowed', `${NOT_REPEATABLE} ${reason}`);
    }
    latest = compared.effect;
  }

  const revert_leaves = [...effect.unseen, ...(await tryRevert(session, latest))];
  const stays = restores && [...restores.unseen, ...describeLeftovers(leftoversOf(restores, effect))];
  return { changes, effect: { ...effect, revert_leaves, ...(stays && { stays }) } };
}
