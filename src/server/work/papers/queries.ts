import type { SelectQueryBuilder } from 'kysely';
import type { JourneyFacts } from '#core/cases/journey-rules.ts';
import { decodeUtf8 } from '#core/json/strict-json.ts';
import type { Paper } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import { searchPage } from '#server/platform/search.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { isOnCase, notOnCase, ownCases } from '../cases/access.ts';
import { caseLinksOf } from '../cases/queries.ts';
import { handedOverVersions } from './access.ts';
import { checkDocument } from './content.task.ts';
import { contentOf, findContent, withBytes } from './contents.ts';
import { isUnsearched } from './file-type.task.ts';
import type { PaperVersionRow } from './tables.ts';

type Row = PaperVersionRow & { case_id: string; key: string; latest_version: number };

const PAPER_COLUMNS = ['papers.case_id', 'papers.key', 'papers.latest_version'] as const;

function versions(db: Database): SelectQueryBuilder<Tables, 'papers' | 'paper_versions', Row> {
  return db
    .selectFrom('papers')
    .innerJoin('paper_versions', 'paper_id', 'papers.id')
    .selectAll('paper_versions')
    .select(PAPER_COLUMNS);
}

async function presentPapers(db: Database, rows: (Row & { position?: number })[]): Promise<Paper[]> {
  const author = await actorsOf(
    db,
    rows.map((row) => row.author_id),
  );
  const caseLink = await caseLinksOf(
    db,
    rows.map((row) => row.case_id),
  );
  return rows.map(({ seq_no, position, paper_id, case_id, author_id, ...row }) => ({
    id: paper_id,
    case: caseLink(case_id),
    ...row,
    unsearched: isUnsearched(row.format),
    author: author(author_id),
  }));
}

/** One version, named by its number or its hash. With neither, the latest. */
export async function readPaper(
  db: Database,
  id: string,
  { version, hash }: { version?: number; hash?: string } = {},
): Promise<Paper> {
  let select = versions(db).where('paper_id', '=', id).orderBy('version', 'desc').limit(1);
  if (version) select = select.where('version', '=', version);
  if (hash) select = select.where('hash', '=', hash);
  const [paper] = await presentPapers(db, await select.execute());
  return paper ?? notFound((version ?? hash) ? 'such version of paper' : 'paper', id);
}

/** As `readPaper`, among the versions that the caller may see. */
export async function readVisiblePaper(
  reader: Reader,
  id: string,
  which: { version?: number; hash?: string } = {},
): Promise<Paper> {
  const hashes = await handedOverVersions(reader, id);
  const paper = await readPaper(
    reader.db,
    id,
    (which.version ?? which.hash) ? which : { hash: hashes?.at(-1) },
  );
  if (hashes && !hashes.includes(paper.hash)) throw notOnCase(reader, paper.case.id);
  return paper;
}

/** The latest version of each of a case's own papers, most recently stored first. */
export async function latestPapers(
  db: Database,
  caseId: string,
  { key, contract }: { key?: string; contract?: string } = {},
): Promise<Paper[]> {
  let select = versions(db).whereRef('seq_no', '=', 'latest_seq').where('case_id', '=', caseId);
  if (key) select = select.where('key', '=', key);
  if (contract) select = select.where('contract', '=', contract);
  return presentPapers(db, await select.orderBy('seq_no', 'desc').execute());
}

/** The papers of a case as its stages count them, oldest first. */
export function keyedPapers(db: Database, caseId: string): Promise<JourneyFacts['papers']> {
  return db
    .selectFrom('papers')
    .innerJoin('paper_versions', 'seq_no', 'latest_seq')
    .select(['id', 'key', 'contract', 'seq_no'])
    .where('case_id', '=', caseId)
    .orderBy('seq_no')
    .execute();
}

/** What a JSON paper holds, for the server's own use. It was read strictly when it was stored. */
export async function documentOf<Document>(db: Database, paper: Pick<Paper, 'hash'>): Promise<Document> {
  return JSON.parse(decodeUtf8(await contentOf(db, paper))) as Document;
}

export const getPaper = query('getPaper', (reader, { params, query: which }) =>
  readVisiblePaper(reader, params.id, which),
);

export const checkPaper = query('checkPaper', async (reader, { params, query: which }) => {
  const { contract, hash } = await readVisiblePaper(reader, params.id, which);
  if (!contract) return { violations: [] };
  const violations = await withBytes(reader, await findContent(reader.db, hash), (bytes) =>
    reader.services.workers.run(checkDocument, { contract, bytes }, bytes.byteLength),
  );
  return { violations };
});

export const listPaperVersions = query('listPaperVersions', async (reader, { params, query: page }) => {
  const { db } = reader;
  await readPaper(db, params.id);
  const hashes = await handedOverVersions(reader, params.id);
  const rows = await versions(db)
    .$if(hashes !== undefined, (all) => all.where('hash', 'in', hashes ?? []))
    .where('paper_id', '=', params.id)
    .where('seq_no', '<', descendingFrom(page))
    .orderBy('version', 'desc')
    .limit(pageSize(page) + 1)
    .execute();
  const { items, next } = toPage(rows, page, (row) => row.seq_no);
  return { items: await presentPapers(db, items), next };
});

/** A paper that a case inherited is the version that was handed over, whatever has been stored since. */
async function asHeldBy(db: Database, caseId: string, paper: Paper): Promise<Paper> {
  if (paper.case.id === caseId) return paper;
  const shares = db.selectFrom('paper_shares').select('hash').where('case_id', '=', caseId);
  return readPaper(db, paper.id, await shares.where('paper_id', '=', paper.id).executeTakeFirst());
}

export const listPapers = query('listPapers', async (reader, { query: filter }) => {
  const { db } = reader;
  const { case_id, contract, format } = filter;
  const isOwn = await ownCases(reader);
  if (case_id && isOwn && !(await isOnCase(reader, case_id))) return { items: [], next: null };
  const everyPaper = db
    .selectFrom('papers')
    .select('latest_seq as position')
    .where('latest_seq', '<', descendingFrom(filter))
    .orderBy('latest_seq', 'desc')
    .limit(pageSize(filter) + 1);
  const text = filter.q?.trim();
  const matches = text && searchPage(reader, text, filter).innerJoin('papers', 'papers.id', 'subject_id');

  let select = ((matches || everyPaper) as typeof everyPaper)
    .innerJoin('paper_versions', 'seq_no', 'latest_seq')
    .selectAll('paper_versions')
    .select(PAPER_COLUMNS);
  if (contract) select = select.where('contract', '=', contract);
  if (format) select = select.where('format', '=', format);
  const holders = db
    .selectFrom('papers')
    .select(['id', 'case_id'])
    .unionAll(db.selectFrom('paper_shares').select(['paper_id as id', 'case_id']));
  if (case_id)
    select = select.where(
      'papers.id',
      'in',
      db.selectFrom(holders.as('holder')).select('id').where('case_id', '=', case_id),
    );
  if (isOwn) select = select.where(isOwn('papers.id', holders));
  const { items, next } = toPage(await select.execute(), filter, (row) => row.position);
  const papers = await presentPapers(db, items);
  const asSeen = async (paper: Paper): Promise<Paper> => {
    if (case_id) return asHeldBy(db, case_id, paper);
    return isOwn ? readVisiblePaper(reader, paper.id) : paper;
  };
  return { items: await Promise.all(papers.map(asSeen)), next };
});
