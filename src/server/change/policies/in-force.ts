import { checkContract } from '#contracts/check.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Policy } from '#generated/api.ts';
import { SYSTEM, type Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { refuseInvalid } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { DEFAULT_POLICY } from './default-policy.ts';

interface Standing {
  policy: Policy;
  since: string | null;
  put_by: string;
}

const selectPolicies = prepared([], (db) => db.selectFrom('policies_in_force').selectAll().orderBy('name'));

export async function standingPolicies(db: Database): Promise<Standing[]> {
  const rows = await selectPolicies(db, {});
  const published = rows.map(({ document, since, put_by }) => ({
    policy: JSON.parse(document) as Policy,
    since,
    put_by,
  }));
  const isReplaced = rows.some(({ name }) => name === DEFAULT_POLICY.name);
  return isReplaced ? published : [{ policy: DEFAULT_POLICY, since: null, put_by: SYSTEM.id }, ...published];
}

export async function policiesInForce(db: Database): Promise<Policy[]> {
  return (await standingPolicies(db)).map(({ policy }) => policy);
}

/** Puts a policy in force, in place of any of the same name. Approved writes that have not run yet meet it too. */
export async function putPolicy(change: Change, policy: Policy): Promise<void> {
  refuseInvalid(checkContract('policy', policy), 422, 'invalid_policy');
  const row = {
    name: policy.name,
    document: JSON.stringify(policy),
    since: change.now,
    put_by: change.actor.id,
  };
  await change.db
    .insertInto('policies_in_force')
    .values(row)
    .onConflict((clash) => clash.column('name').doUpdateSet(row))
    .execute();
  await recordControlChange(change, {
    target: { type: 'policy', id: policy.name },
    action: 'put_in_force',
    counts: { rules: policy.rules.length },
    hashes: { policy: hashJson(policy) },
  });
}

/** Takes a policy out of force, which leaves its decisions to the others. */
export async function withdrawPolicy(change: Change, name: string): Promise<void> {
  await change.db.deleteFrom('policies_in_force').where('name', '=', name).execute();
  await recordControlChange(change, { target: { type: 'policy', id: name }, action: 'withdraw' });
}
