import type { Actor } from '#generated/api.ts';
import { actorOf } from '#server/platform/auth/principals.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';

/** Nobody should decide for an agent that can no longer act, so each feature withdraws what it had asked for. */
export function onRetirement(
  withdraw: (change: Change, agentId: string, why: string) => Promise<void>,
): Reaction {
  return {
    to: ['access.changed'],
    async react(change, { target, action }) {
      if (target.type !== 'principal' || action.actual !== 'disable') return;
      const { kind, name } = await actorOf(change.db, target.id);
      if (kind === 'agent') await withdraw(change, target.id, `${name}, who asked for it, was retired.`);
    },
  };
}

export async function requireRegistered(db: Database, { id, name }: Actor): Promise<void> {
  const entry = db
    .selectFrom('register_entries')
    .select('id')
    .where('id', '=', id)
    .where('state', '!=', 'retired');
  if (!(await entry.executeTakeFirst()))
    conflict('not_registered', `${name} needs an entry in the register that is not retired.`);
}
