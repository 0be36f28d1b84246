import { resultOf } from '#core/writes/effect.ts';
import { isPending } from '#core/writes/states.ts';
import type { Write, WriteSummary } from '#generated/api.ts';
import { hasNewQuestion, readGateSummary } from '#server/approval/index.ts';
import { requireReach } from '#server/platform/auth/access.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { AgentAccess, Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { notFound, Problem } from '#server/platform/problem.ts';
import { wholeJson } from '#server/platform/store/contents.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { caseLinksOf, findCase, refuseMissingContents, requireOnCase } from '#server/work/index.ts';
import { stopCovering } from '../kill-switch/stops.ts';
import { rowsVisibleTo, withheldWrite } from './access.ts';
import type { WriteRow } from './tables.ts';

type Contents = Pick<
  Write,
  'packet' | 'checks' | 'permission' | 'changes' | 'effect' | 'drift' | 'output'
> & {
  /** The kinds of finding on which policy judged it. */
  findings: string[];
};

export async function findWrite(db: Database, id: string): Promise<WriteRow> {
  return (
    (await db.selectFrom('writes').selectAll().where('id', '=', id).executeTakeFirst()) ??
    notFound('write', id)
  );
}

/** Undefined once its case has been erased. */
export async function findContents(db: Database, id: string): Promise<Contents | undefined> {
  const row = await db.selectFrom('write_contents').selectAll().where('write_id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  const { write_id, ...texts } = row;
  const contents: Record<string, unknown> = {};
  for (const [name, stored] of Object.entries(texts)) {
    const json = await wholeJson(db, stored);
    if (json === undefined) return undefined;
    contents[name] = JSON.parse(json);
  }
  return contents as Contents;
}

export async function contentsOf(db: Database, id: string): Promise<Contents> {
  return (await findContents(db, id)) ?? refuseMissingContents(db, id, (await findWrite(db, id)).case_id);
}

export function grantOf(db: Database, id: string): Promise<Tables['write_grants']> {
  return db.selectFrom('write_grants').selectAll().where('write_id', '=', id).executeTakeFirstOrThrow();
}

/** What makes an approved write wait, rather than run or be refused. */
export async function reasonToWait(reader: Reader, write: WriteRow): Promise<string | null> {
  const stop = await stopCovering(reader, write);
  if (stop) return `${stop.id} is engaged: ${stop.reason}`;
  const { state } = await findCase(reader.db, write.case_id);
  return state === 'paused' ? `${write.case_id} is paused.` : null;
}

export async function presentWrites(db: Database, rows: WriteRow[]): Promise<WriteSummary[]> {
  const actor = await actorsOf(
    db,
    rows.map((row) => row.proposed_by),
  );
  const caseLink = await caseLinksOf(
    db,
    rows.map((row) => row.case_id),
  );
  return rows.map(
    ({
      proposed_seq,
      module,
      agent_id,
      target_hash,
      target_identity,
      masked_since,
      unmasked,
      attempts,
      interruptions,
      alive_until,
      waits_for,
      waits_until,
      retry_at,
      ...row
    }) => ({
      ...row,
      case: caseLink(row.case_id),
      proposed_by: actor(row.proposed_by),
    }),
  );
}

export async function presentWrite(
  reader: Reader,
  row: WriteRow,
  { findings, ...contents }: Contents,
): Promise<Write> {
  const [summary = notFound('write', row.id)] = await presentWrites(reader.db, [row]);
  const isApproved = row.state === 'approved';
  const waiting_for = isApproved ? ((await reasonToWait(reader, row)) ?? row.waits_for) : null;
  const waits_until = isApproved && row.waits_for !== null ? row.waits_until : null;
  const hasLanded = row.state === 'committed' || row.state === 'reverted';
  const write = {
    ...summary,
    ...contents,
    effect: hasLanded ? resultOf(contents) : null,
    waiting_for,
    waits_until,
    questions:
      row.state === 'gated' && row.gate_id
        ? (await readGateSummary(reader, row.gate_id)).questions
        : undefined,
  };
  return (await rowsVisibleTo(reader, [row]))(row) ? write : withheldWrite(write);
}

export async function readWrite(reader: Reader, id: string): Promise<Write> {
  return presentWrite(reader, await findWrite(reader.db, id), await contentsOf(reader.db, id));
}

/** Any agent on its case may follow a write. Its rows, and so its revert, need more. */
export const writeAccess: AgentAccess = async (reader, id, operationId) => {
  const write = await findWrite(reader.db, id);
  await requireOnCase(reader, write.case_id);
  if (operationId === 'getWrite' || (await rowsVisibleTo(reader, [write]))(write)) return;
  requireReach(reader, write.connector_id);
  throw new Problem(403, 'rows_withheld', `${id} may hold values of masked columns that you may not see.`);
};

export const getWrite = query('getWrite', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readWrite(reader, id),
    isPending: (write, first) => isPending(write.state) && !hasNewQuestion(write, first),
    wakeOn: (event, write) =>
      event.write_id === id || (event.gate_id !== undefined && event.gate_id === write?.gate_id),
  }),
);
