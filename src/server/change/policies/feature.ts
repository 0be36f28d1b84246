import { hashJson } from '#core/json/hash.ts';
import { completeFacts } from '#core/writes/policy.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { standingPolicies } from './in-force.ts';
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

export const feature: Feature = { migrations, handlers: [list, whatIf] };
