import { hashJson } from '#core/json/hash.ts';
import { completeFacts } from '#core/writes/policy.ts';
import { STARTING_POLICIES } from '#core/writes/starting-policies.ts';
import { isTeamRemoval } from '#server/people/index.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Veto } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { conflict } from '#server/platform/problem.ts';
import { putPolicy, standingPolicies } from './in-force.ts';
import { permissionFor } from './permission.ts';
import { migrations } from './tables.ts';

const list = query('listPolicies', async ({ db }) => {
  const standing = await standingPolicies(db);
  const actor = await actorsOf(
    db,
    standing.map(({ put_by }) => put_by),
  );
  const items = standing.map(({ policy, since, put_by }) => ({
    policy,
    since,
    hash: hashJson(policy),
    by: actor(put_by),
  }));
  return { items, next: null };
});

const whatIf = query('askWhatIf', (reader, { body }) =>
  permissionFor(reader, { facts: completeFacts(body) }),
);

const chooseStarting = command('chooseStartingPolicy', async (change, { body }) => {
  const policy = STARTING_POLICIES[body.choice];
  if ((await standingPolicies(change.db)).some(({ since }) => since !== null))
    conflict('policy_chosen', 'A policy has already been put in force. Change it in Studio.');
  await putPolicy(change, policy);
  return policy;
});

const keepNamedTeam: Veto = {
  to: ['control.changed'],
  async check({ db }, record) {
    if (!isTeamRemoval(record)) return;
    for (const { policy } of await standingPolicies(db)) {
      const rule = policy.rules.find(({ teams }) => teams?.includes(record.target.id));
      if (rule)
        conflict(
          'team_in_use',
          `The rule ${policy.name}/${rule.id} sends gates to this team. Change it in Studio first.`,
        );
    }
  },
};

export const feature: Feature = {
  migrations,
  handlers: [list, whatIf, chooseStarting],
  vetoes: [keepNamedTeam],
};
