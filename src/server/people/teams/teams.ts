import { hashJson } from '#core/json/hash.ts';
import type { Team, TeamTerms } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange, recordControlChange } from '#server/platform/control-changes.ts';
import { command, query } from '#server/platform/handlers.ts';
import { badField, conflict, notFound, requireCurrent, type Shown } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findPerson } from '../accounts/people.ts';
import { everyTeam } from './roster.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    connectorIds: (db: Database) => Promise<string[]>;
  }
}

const MOST_TEAMS = 200;

async function checkTerms(change: Change, id: string, terms: TeamTerms, earlier?: TeamTerms): Promise<void> {
  const { db, services } = change;
  const others = (await everyTeam(db)).filter((team) => team.id !== id);
  if (others.length >= MOST_TEAMS)
    conflict('too_many_teams', `The limit is ${MOST_TEAMS} teams. Remove one first.`);
  for (const member of terms.members)
    if ((await findPerson(db, 'id', member))?.customer_id !== null)
      badField('/terms/members', 'unknown_member', `has ${member}, who is not on the staff`);

  const known = {
    connectors: await services.lookups.connectorIds(db),
    modules: (await services.lookups.modules(db)).map(({ module }) => module),
  };
  for (const field of ['connectors', 'modules'] as const)
    for (const owned of terms[field]?.filter((each) => !earlier?.[field]?.includes(each)) ?? []) {
      const owner = others.find((team) => team.terms[field]?.includes(owned));
      if (owner) badField(`/terms/${field}`, 'already_owned', `has ${owned}, which ${owner.terms.name} owns`);
      if (!known[field].includes(owned))
        badField(`/terms/${field}`, 'not_found', `has ${owned}, which does not exist`);
    }

  const { fallback, chase_after_hours = 0 } = terms;
  if (fallback && !others.some((team) => team.id === fallback.team))
    badField('/terms/fallback/team', 'unknown_team', 'must be another team');
  if (fallback && fallback.after_hours <= chase_after_hours)
    badField('/terms/fallback/after_hours', 'before_chase', 'must be later than the reminder');
}

async function recordTeam(change: Change, { id, row_version, terms }: Team, action: string): Promise<void> {
  await recordControlChange(change, {
    target: { type: 'team', id },
    action,
    versions: { team: row_version },
    counts: { members: terms.members.length },
    hashes: { terms: hashJson(terms) },
  });
}

/** Adds a team, or replaces the terms of the earlier one. */
export async function putTeam(change: Change, id: string, given: TeamTerms, earlier?: Team): Promise<Team> {
  const team = {
    id,
    row_version: (earlier?.row_version ?? 0) + 1,
    terms: { ...given, name: given.name.trim() },
  };
  await checkTerms(change, id, team.terms, earlier?.terms);
  const row = { ...team, terms: JSON.stringify(team.terms) };
  await (earlier ? updateRow(change.db, 'teams', id, row) : insertRows(change.db, 'teams', row));
  await recordTeam(change, team, earlier ? 'edit' : 'add');
  // One record for each, so that the ledger shows who could decide for a team at any time.
  const before = earlier?.terms.members ?? [];
  for (const member of new Set([...before, ...given.members]))
    if (before.includes(member) !== given.members.includes(member))
      await recordAccessChange(
        change,
        { type: 'member', id: member },
        before.includes(member) ? 'leave_team' : 'join_team',
        { team_id: id },
      );
  return team;
}

async function currentTeam({ db }: Change, id: string, shown: Shown): Promise<Team> {
  const team = (await everyTeam(db)).find((each) => each.id === id) ?? notFound('team', id);
  requireCurrent(team, shown);
  return team;
}

export const listTeams = query('listTeams', async ({ db }) => ({ items: await everyTeam(db), next: null }));

export const addTeam = command('addTeam', async (change, { body: { id, terms } }) => {
  if ((await everyTeam(change.db)).some((team) => team.id === id))
    badField('/id', 'id_taken', 'is already the id of a team');
  return putTeam(change, id, terms);
});

export const editTeam = command('editTeam', async (change, { params: { id }, body }) =>
  putTeam(change, id, body.terms, await currentTeam(change, id, body)),
);

export const removeTeam = command('removeTeam', async (change, { params: { id }, body }) => {
  const team = await currentTeam(change, id, body);
  const relying = (await everyTeam(change.db)).find(({ terms }) => terms.fallback?.team === id);
  if (relying) conflict('team_in_use', `It is the fallback of ${relying.terms.name}. Change that first.`);
  await change.db.deleteFrom('teams').where('id', '=', id).execute();
  await recordTeam(change, team, 'remove');
  return team;
});
