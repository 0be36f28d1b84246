import type { Actor, Role, TeamLink } from '#generated/api.ts';
import { everyTeam, isTeamRemoval } from '#server/people/index.ts';
import type { Reaction } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';

interface Wanted {
  owner_id?: string | null;
  agent_id?: string | null;
  team_id?: string | null;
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

async function findTeam(db: Database, id: string | null): Promise<TeamLink | null> {
  if (id === null) return null;
  const team =
    (await everyTeam(db)).find((each) => each.id === id) ??
    badField('/team_id', 'unknown_team', 'is not a team');
  return { id, name: team.terms.name };
}

export const leaveRemovedTeam: Reaction = {
  to: ['control.changed'],
  async react({ db }, record) {
    if (isTeamRemoval(record))
      await db.updateTable('cases').set({ team_id: null }).where('team_id', '=', record.target.id).execute();
  },
};

/** The owner, the agent and the team that a request names. One that it leaves out stays out. */
export async function findAssignees(
  db: Database,
  wanted: Wanted,
): Promise<{ owner?: Actor | null; agent?: Actor | null; team?: TeamLink | null }> {
  return {
    ...(wanted.owner_id !== undefined && {
      owner: await findHolder(db, wanted.owner_id, 'engineer', '/owner_id'),
    }),
    ...(wanted.team_id !== undefined && { team: await findTeam(db, wanted.team_id) }),
    ...(wanted.agent_id !== undefined && {
      agent: await findHolder(db, wanted.agent_id, 'agent', '/agent_id'),
    }),
  };
}
