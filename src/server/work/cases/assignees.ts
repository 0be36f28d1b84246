import type { Actor, Role } from '#generated/api.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';

interface Wanted {
  owner_id?: string | null;
  agent_id?: string | null;
}

async function findHolder(
  db: Database,
  id: string | null | undefined,
  role: Role,
  field: string,
): Promise<Actor | null> {
  if (id === undefined || id === null) return null;
  const holder = await db
    .selectFrom('principals')
    .innerJoin('principal_roles', 'principal_id', 'id')
    .select(['id', 'name', 'kind'])
    .where('id', '=', id)
    .where('role', '=', role)
    .where('disabled_at', 'is', null)
    .executeTakeFirst();
  return holder ?? badField(field, 'unknown_assignee', `is not an active ${role}`);
}

/** The owner and the agent that a request names. One that it leaves out stays out. */
export async function findAssignees(
  db: Database,
  wanted: Wanted,
): Promise<{ owner?: Actor | null; agent?: Actor | null }> {
  return {
    ...(wanted.owner_id !== undefined && {
      owner: await findHolder(db, wanted.owner_id, 'engineer', '/owner_id'),
    }),
    ...(wanted.agent_id !== undefined && {
      agent: await findHolder(db, wanted.agent_id, 'agent', '/agent_id'),
    }),
  };
}
