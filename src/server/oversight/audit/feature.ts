import { Readable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { AuditEntry } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query, rawRoute } from '#server/platform/handlers.ts';
import { ledgerHead, recordIn } from '#server/platform/ledger.ts';
import { modulesAsked } from '#server/platform/modules.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { badField, notFound } from '#server/platform/problem.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { firstMatches, type Filters, type Match } from './filters.ts';

const POLL_MS = 250;
const LINES_A_READ = 500;

const migrations: Migrations = {
  '0063-audit': ['kind', 'actor_id', 'case_id', 'at'].map(
    (column) => `create index audit_by_${column} on ledger (${column}, seq_no)`,
  ),
};

async function presentEntries(db: Database, rows: Match[]): Promise<AuditEntry[]> {
  const entries = rows.map(({ seq_no, actor_id, line }) => {
    const record = recordIn(line);
    return { seq_no, record, actorId: record?.actor.id ?? actor_id };
  });
  const actor = await actorsOf(
    db,
    entries.map(({ actorId }) => actorId),
  );
  return entries.map(({ actorId, ...entry }) => ({ ...entry, actor: actor(actorId) }));
}

/** Watches the ledger itself and not the events, because many records have none. */
async function headPast({ db, services }: Reader, after: number, seconds: number): Promise<number> {
  for (let waited = 0; ; waited += POLL_MS) {
    const { seq_no } = await ledgerHead(db);
    if (seq_no > after || waited >= seconds * 1000 || services.closing.aborted) return seq_no;
    await setTimeout(POLL_MS);
  }
}

const list = query('listAudit', async (reader, { query: { after, wait = 0, cursor, limit, ...filters } }) => {
  if (after !== undefined && cursor !== undefined)
    badField('/cursor', 'one_direction', 'cannot be given together with after');
  if (filters.module) await modulesAsked(reader, filters.module);
  const page = { cursor, limit };
  const head = await headPast(reader, after ?? 0, wait);
  const rows = await firstMatches(reader.db, filters, {
    low: (after ?? 0) + 1,
    high: Math.min(head, descendingFrom(page) - 1),
    order: after === undefined ? 'desc' : 'asc',
    most: pageSize(page) + 1,
  });
  const { items, next } = toPage(rows, page, (row) => row.seq_no);
  return { items: await presentEntries(reader.db, items), next, head };
});

const get = query('getAuditRecord', async ({ db }, { params: { id } }) => {
  const position = /^\d{1,15}$/.test(id) ? Number(id) : 0;
  const rows = await db.selectFrom('ledger').selectAll().where('seq_no', '=', position).execute();
  const [entry] = await presentEntries(db, rows);
  return entry && rows[0] ? { ...entry, line: rows[0].line } : notFound('record', id);
});

async function* linesOf(db: Database, filters: Filters, high: number): AsyncGenerator<string> {
  for (let after = 0; ;) {
    const rows = await firstMatches(db, filters, { low: after + 1, high, order: 'asc', most: LINES_A_READ });
    const last = rows.at(-1);
    if (!last) return;
    yield rows.map(({ line }) => `${line}\n`).join('');
    after = last.seq_no;
    await setImmediate();
  }
}

const exportAudit = rawRoute('exportAudit', async ({ reader, reply }, { query: filters }) => {
  const { db } = reader;
  if (filters.module) await modulesAsked(reader, filters.module);
  const { seq_no } = await ledgerHead(db);
  reply.type('application/x-ndjson').header('Content-Disposition', 'attachment; filename="audit.jsonl"');
  return Readable.from(linesOf(db, filters, seq_no), { objectMode: false });
});

export const feature: Feature = { migrations, handlers: [list, get, exportAudit] };
