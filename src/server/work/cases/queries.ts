import type { SelectQueryBuilder } from 'kysely';
import { hasEnded } from '#core/cases/case-rules.ts';
import { placeInJourney } from '#core/cases/journey-rules.ts';
import type { Case, CaseLink } from '#generated/api.ts';
import { teamLinksOf } from '#server/people/index.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { modulesAsked } from '#server/platform/modules.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { conflict, notFound } from '#server/platform/problem.ts';
import { searchPage } from '#server/platform/search.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { itemsWaitingOn } from '../inbox/of-cases.ts';
import { manifestsOf } from '../journeys/manifests.ts';
import type { CaseRow } from './tables.ts';

export const selectCase = prepared(['id'], (db, { id }) =>
  db.selectFrom('cases').selectAll().where('id', '=', id),
);

export async function findCase(db: Database, id: string): Promise<CaseRow> {
  return (await selectCase(db, { id }))[0] ?? notFound('case', id);
}

/** A case that the caller may add to. Pausing holds agents back, and lets people go on. */
export async function findWorkableCase({ db, actor }: Reader, id: string): Promise<CaseRow> {
  const row = await findCase(db, id);
  if (hasEnded(row.state)) conflict('case_ended', `${id} is ${row.state}. An engineer can reopen it.`);
  if (row.state === 'paused' && actor.kind === 'agent')
    conflict('case_paused', `${id} is paused. Wait until it resumes.`);
  return row;
}

/** Reads the titles behind some case ids in one query, and gives a look-up for them. */
export async function caseLinksOf(
  db: Database,
  ids: readonly (string | null)[],
): Promise<(id: string) => CaseLink> {
  const wanted = [...new Set(ids)].filter((id) => id !== null);
  const rows =
    wanted.length === 0
      ? []
      : await db.selectFrom('cases').select(['id', 'title', 'module']).where('id', 'in', wanted).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return (id) => byId.get(id) ?? notFound('case', id);
}

async function presentCases(db: Database, rows: CaseRow[]): Promise<Case[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const actor = await actorsOf(
    db,
    rows.flatMap((row) => [row.owner_id, row.agent_id, row.opened_by]),
  );
  const extras = await db
    .selectFrom('cases')
    .leftJoin('customers', 'customers.id', 'cases.customer_id')
    .select(['cases.id', 'customers.name as customer_name'])
    .select((row) =>
      row
        .selectFrom('cards')
        .select('at')
        .whereRef('case_id', '=', 'cases.id')
        .orderBy('seq_no', 'desc')
        .limit(1)
        .as('updated_at'),
    )
    .where('cases.id', 'in', ids)
    .execute();
  const waiting = await itemsWaitingOn(db, ids);
  const team = await teamLinksOf(
    db,
    rows.map((row) => row.team_id),
  );
  const manifest = await manifestsOf(db, rows);

  return rows.map(
    ({
      opened_seq,
      opening_agent_id,
      manifest_hash,
      customer_id,
      owner_id,
      agent_id,
      team_id,
      erased_by,
      opened_by,
      ...row
    }) => {
      const extra = extras.find(({ id }) => id === row.id);
      return {
        ...row,
        stage: placeInJourney(manifest({ manifest_hash }), row.stage),
        customer:
          customer_id === null ? null : { id: customer_id, name: extra?.customer_name ?? customer_id },
        owner: owner_id === null ? null : actor(owner_id),
        agent: agent_id === null ? null : actor(agent_id),
        ...(erased_by && { erased_by }),
        ...(team_id && { team: team(team_id) }),
        opened_by: actor(opened_by),
        updated_at: extra?.updated_at ?? row.opened_at,
        waiting_on: waiting.filter(({ case_id }) => case_id === row.id).map(({ case_id, ...item }) => item),
      };
    },
  );
}

export async function readCase(db: Database, id: string): Promise<Case> {
  const [found] = await presentCases(db, [await findCase(db, id)]);
  return found ?? notFound('case', id);
}

export const getCase = query('getCase', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readCase(reader.db, id),
    isPending: ({ state }) => state === 'paused',
    wakeOn: (event) => event.case_id === id,
  }),
);

export const listCases = query('listCases', async (reader, { query: filter }) => {
  if (filter.module) await modulesAsked(reader, filter.module);
  const newest = reader.db
    .selectFrom('cases')
    .select('opened_seq as position')
    .where('opened_seq', '<', descendingFrom(filter))
    .orderBy('opened_seq', 'desc')
    .limit(pageSize(filter) + 1);
  const text = filter.q?.trim();
  const matches = text && searchPage(reader, text, filter).innerJoin('cases', 'cases.id', 'subject_id');

  let select = ((matches || newest) as typeof newest).selectAll('cases');
  if (filter.state) select = select.where('state', 'in', filter.state);
  for (const column of ['module', 'owner_id', 'agent_id', 'team_id', 'customer_id'] as const) {
    const wanted = filter[column];
    if (wanted) select = select.where(column, '=', wanted);
  }
  const { items, next } = toPage(await select.execute(), filter, (row) => row.position);
  return {
    items: await presentCases(
      reader.db,
      items.map(({ position, ...row }) => row),
    ),
    next,
  };
});

/** For another feature's query to join or to count. */
export function everyCase(db: Database): SelectQueryBuilder<Tables, 'cases', CaseRow> {
  return db.selectFrom('cases').selectAll();
}
