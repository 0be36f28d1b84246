import type { Roster } from '#core/access/turns.ts';
import type { LedgerRecord, Role, Team, TeamLink, TeamTerms } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database } from '#server/platform/store/tables.ts';

const selectTeams = prepared([], (db) => db.selectFrom('teams').selectAll().orderBy('id'));

export async function everyTeam(db: Database): Promise<Team[]> {
  return (await selectTeams(db, {})).map((row) => ({ ...row, terms: JSON.parse(row.terms) as TeamTerms }));
}

/** Gives a look-up for the names behind some team ids. A team that is gone keeps its id for a name. */
export async function teamLinksOf(
  db: Database,
  ids: readonly (string | null)[],
): Promise<(id: string) => TeamLink> {
  const teams = ids.some(Boolean) ? await everyTeam(db) : [];
  return (id) => ({ id, name: teams.find((team) => team.id === id)?.terms.name ?? id });
}

/** The team that decides where no rule names one: that of the connector, else of the case, else of the module. */
export async function owningTeams(
  db: Database,
  { connector, team_id, module }: { connector?: string; team_id?: string | null; module?: string },
): Promise<string[]> {
  const teams = await everyTeam(db);
  const owner =
    teams.find(({ terms }) => terms.connectors?.includes(connector ?? '')) ??
    teams.find(({ id }) => id === team_id) ??
    teams.find(({ terms }) => terms.modules?.includes(module ?? ''));
  return owner ? [owner.id] : [];
}

/** The active people who hold a role. */
export async function holdersOf(db: Database, role: Role): Promise<string[]> {
  const rows = await db
    .selectFrom('principals')
    .innerJoin('principal_roles', 'principal_id', 'id')
    .select('id')
    .where('role', '=', role)
    .where('kind', '=', 'person')
    .where('disabled_at', 'is', null)
    .orderBy('name')
    .execute();
  return rows.map(({ id }) => id);
}

export async function readRoster({ db, now }: Reader): Promise<Roster> {
  const absences = await db.selectFrom('absences').selectAll().where('until', '>', now).execute();
  return {
    approvers: await holdersOf(db, 'approver'),
    teams: new Map((await everyTeam(db)).map(({ id, terms }) => [id, terms])),
    standIns: new Map(absences.map(({ person_id, stand_in_id }) => [person_id, stand_in_id])),
  };
}

export const isTeamRemoval = ({ target, action }: LedgerRecord): boolean =>
  target.type === 'team' && action.actual === 'remove';
