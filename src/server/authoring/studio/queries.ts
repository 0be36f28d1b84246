import type { SelectQueryBuilder } from 'kysely';
import type {
  Artefact,
  ArtefactContent,
  ArtefactSummary,
  ArtefactVersion,
  VersionStage,
} from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import { searchPage } from '#server/platform/search.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { findingsOf } from './findings.ts';
import type { ArtefactRow, VersionRow } from './tables.ts';

type ListedRow = ArtefactRow & { draft_stage: VersionStage | null };

const MOST_MATCHES = 500;

function artefacts(db: Database): SelectQueryBuilder<Tables, 'studio_artefacts', ListedRow> {
  return db
    .selectFrom('studio_artefacts')
    .selectAll()
    .select((artefact) =>
      artefact
        .selectFrom('studio_versions')
        .select('stage')
        .whereRef('artefact_id', '=', 'id')
        .whereRef('version', '=', 'draft_version')
        .as('draft_stage'),
    )
    .orderBy('address');
}

const summarise = ({ address, subject, ...summary }: ListedRow): ArtefactSummary => summary;

export async function findArtefact(db: Database, address: string): Promise<ArtefactSummary | undefined> {
  const row = await artefacts(db).where('address', '=', address).executeTakeFirst();
  return row && summarise(row);
}

export async function presentVersions(
  db: Database,
  id: string,
  rows: VersionRow[],
): Promise<ArtefactVersion[]> {
  if (rows.length === 0) return [];
  const events = await db
    .selectFrom('studio_history')
    .selectAll()
    .where('artefact_id', '=', id)
    .where(
      'version',
      'in',
      rows.map(({ version }) => version),
    )
    .orderBy('seq_no')
    .execute();
  const actor = await actorsOf(
    db,
    events.map(({ actor_id }) => actor_id),
  );
  return rows.map(({ artefact_id, content, coauthors, ...row }) => ({
    ...row,
    authors: [
      ...new Set([
        ...(JSON.parse(coauthors ?? '[]') as string[]),
        ...events.flatMap((each) =>
          each.version === row.version && each.action === 'edited' ? each.actor_id : [],
        ),
      ]),
    ],
    content: JSON.parse(content) as ArtefactContent,
    history: events
      .filter(({ version }) => version === row.version)
      .map(({ action, actor_id, at, reason, run_id }) => ({
        action,
        by: actor(actor_id),
        at,
        reason,
        run_id,
      })),
  }));
}

export async function readVersion(
  db: Database,
  id: string,
  version: number | null,
): Promise<ArtefactVersion | null> {
  if (version === null) return null;
  const rows = await db
    .selectFrom('studio_versions')
    .selectAll()
    .where('artefact_id', '=', id)
    .where('version', '=', version)
    .execute();
  return (await presentVersions(db, id, rows))[0] ?? null;
}

async function fetchesOf(db: Database, id: string): Promise<Artefact['fetches']> {
  const rows = await db
    .selectFrom('profile_fetches')
    .selectAll()
    .where('artefact_id', '=', id)
    .orderBy('agent_id')
    .execute();
  const actor = await actorsOf(
    db,
    rows.map(({ agent_id }) => agent_id),
  );
  return rows.map(({ agent_id, version, at }) => ({ agent: actor(agent_id), version, at }));
}

/** Policies decide together, so each answers to the sets of all that are in force, whatever it is called. */
async function evalSetsOf(db: Database, { kind, address }: ArtefactRow): Promise<ArtefactSummary[]> {
  const policies = await db
    .selectFrom('studio_artefacts')
    .select('address')
    .where('kind', '=', 'policy')
    .where('published_version', 'is not', null)
    .execute();
  const subjects = [address, ...(kind === 'policy' ? policies.map((policy) => policy.address) : [])];
  return (await artefacts(db).where('subject', 'in', subjects).execute()).map(summarise);
}

export async function readArtefact(reader: Reader, id: string): Promise<Artefact> {
  const { db } = reader;
  const row = (await artefacts(db).where('id', '=', id).executeTakeFirst()) ?? notFound('artefact', id);
  const draft = await readVersion(db, id, row.draft_version);
  const published = await readVersion(db, id, row.published_version);
  const content = (draft ?? published)?.content;
  return {
    ...summarise(row),
    ...(content ? await findingsOf(reader, { kind: row.kind, content }) : { problems: [], unresolved: [] }),
    draft,
    published,
    eval_sets: await evalSetsOf(db, row),
    subject: (row.subject && (await findArtefact(db, row.subject))) || null,
    fetches: await fetchesOf(db, id),
  };
}

export const getArtefact = query('getArtefact', (reader, { params }) => readArtefact(reader, params.id));

export const listArtefacts = query('listArtefacts', async (reader, { query: filter }) => {
  let select = artefacts(reader.db)
    .where('address', '>', filter.cursor ?? '')
    .limit(pageSize(filter) + 1);
  if (filter.kind) select = select.where('kind', '=', filter.kind);
  if (filter.key) select = select.where('key', '=', filter.key);
  if (filter.q?.trim()) {
    const matches = searchPage(reader, filter.q, { limit: MOST_MATCHES }).where('kind', '=', 'artefact');
    select = select.where('id', 'in', matches.clearSelect().select('subject_id'));
  }
  const { items, next } = toPage(await select.execute(), filter, ({ address }) => address);
  return { items: items.map(summarise), next };
});

export const listVersions = query('listArtefactVersions', async ({ db }, { params: { id }, query: page }) => {
  if (!(await artefacts(db).where('id', '=', id).executeTakeFirst())) notFound('artefact', id);
  let select = db
    .selectFrom('studio_versions')
    .selectAll()
    .where('artefact_id', '=', id)
    .orderBy('version', 'desc');
  if (page.cursor) select = select.where('version', '<', Math.min(descendingFrom(page), 2 ** 31 - 1));
  const { items, next } = toPage(
    await select.limit(pageSize(page) + 1).execute(),
    page,
    ({ version }) => version,
  );
  return { items: await presentVersions(db, id, items), next };
});
