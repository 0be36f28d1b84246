import { hashJson } from '#core/json/hash.ts';
import { openEffect, storeEffect } from '#core/writes/stored-effect.ts';
import { premiumShape } from '#core/writes/testing/examples.ts';
import { execute, grantedOperation, valueOf } from '../conformance-steps.ts';

const shapeWith = (step, form = 'A') => ({ ...premiumShape, parameters: {}, form, steps: [step] });

/** Dry-runs plain SQL and grants it. `shown` is the effect that an approver would see. */
export async function sqlOperation(connector, sql) {
  const operation = await grantedOperation(connector, shapeWith({ kind: 'statement', sql }), {});
  return { ...operation, shown: openEffect({ effect: operation.packet.effect, pages: operation.pages }) };
}

export async function revertOperation(connector, effect, form) {
  const restores = await storeEffect(effect);
  const step = { kind: 'restore', write_id: 'WR-1', effect_hash: hashJson(restores.effect) };
  return grantedOperation(connector, shapeWith(step, form), {}, restores);
}

/** Gives what really changed. */
export const run = async (connector, operation) => valueOf(await execute(connector, operation)).effect;

export const writeSql = async (connector, sql) => run(connector, await sqlOperation(connector, sql));

export const revert = async (connector, effect, form) =>
  run(connector, await revertOperation(connector, effect, form));

export const refusalOf = async (connector, sql) =>
  (await connector.dryRun([{ kind: 'statement', sql }])).refusal;

/** An effect in a few words, such as "orders delete cascade 2". */
export const summaryOf = ({ tables }) =>
  tables
    .flatMap(({ table, counts }) =>
      counts.map(({ action, cause, rows }) => `${table} ${action} ${cause} ${rows}`),
    )
    .sort();
