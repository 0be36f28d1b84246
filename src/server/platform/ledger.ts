import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { CASE_LINK, GENESIS_HASH, sealRecord, type Checkpoint } from '#core/ledger/chain.ts';
import type { Actor, LedgerRecord } from '#generated/api.ts';
import { validatorAt } from './http/contract.ts';
import { prepared, preparedInsert } from './store/prepared.ts';
import { readSetting, writeSetting } from './store/settings.ts';
import type { Database } from './store/tables.ts';

/** Ids, codes, counts and hashes only: a record outlives any right to have text erased. */
export interface LedgerEntry extends Pick<LedgerRecord, 'kind' | 'target'> {
  /** One word, when what was asked for is what happened. */
  action: string | LedgerRecord['action'];
  lineage?: LedgerRecord['lineage'];
  versions?: LedgerRecord['versions'];
  counts?: LedgerRecord['counts'];
  hashes?: LedgerRecord['hashes'];
}

const LINES_A_READ = 500;

const selectHead = prepared([], (db) =>
  db.selectFrom('ledger').select(['seq_no', 'record_hash']).orderBy('seq_no', 'desc').limit(sql.lit(1)),
);
const selectHeads = prepared(['case_id'], (db, { case_id }) =>
  db
    .selectFrom('ledger')
    .select(['seq_no', 'record_hash'])
    .select(
      db
        .selectFrom('ledger')
        .select('record_hash')
        .where('case_id', '=', case_id)
        .orderBy('seq_no', 'desc')
        .limit(sql.lit(1))
        .as('of_case'),
    )
    .orderBy('seq_no', 'desc')
    .limit(sql.lit(1)),
);
const insertRecord = preparedInsert('ledger');

export async function ledgerHead(db: Database): Promise<Checkpoint> {
  const [head = { seq_no: 0, record_hash: GENESIS_HASH }] = await selectHead(db, {});
  return head;
}

export async function appendRecord(
  { db, actor, now }: { db: Database; actor: Actor; now: string },
  entry: LedgerEntry,
): Promise<LedgerRecord> {
  const { kind, target, action, lineage = {}, versions = {}, counts = {}, hashes = {} } = entry;
  const [head = { seq_no: 0, record_hash: GENESIS_HASH, of_case: null }] = await selectHeads(db, {
    case_id: lineage.case_id,
  });
  const body = {
    schema_version: 1 as const,
    seq_no: head.seq_no + 1,
    at: now,
    kind,
    actor: { id: actor.id, kind: actor.kind },
    target,
    action: typeof action === 'string' ? { requested: action, actual: action } : action,
    lineage,
    versions,
    counts,
    hashes: lineage.case_id ? { ...hashes, [CASE_LINK]: head.of_case ?? GENESIS_HASH } : hashes,
  };
  const { recordHash: record_hash, line } = sealRecord(body, head.record_hash);
  await insertRecord(db, {
    seq_no: body.seq_no,
    kind,
    at: now,
    actor_id: actor.id,
    case_id: lineage.case_id ?? null,
    record_hash,
    line,
  });
  return { ...body, prev_hash: head.record_hash, record_hash };
}

const recordValidator = validatorAt('components', 'schemas', 'AuditEntry', 'properties', 'record');

/** A line that was tampered with may be anything, and whatever reads the ledger must get past it. */
export function recordIn(line: string): LedgerRecord | null {
  try {
    const record: unknown = JSON.parse(line);
    return recordValidator()(record) ? (record as LedgerRecord) : null;
  } catch {
    return null;
  }
}

/** The ledger as JSON Lines, some whole lines at a time. */
export async function* ledgerText(db: Database, lastSeq: number): AsyncGenerator<string> {
  for (let after = 0; after < lastSeq; after += LINES_A_READ) {
    const rows = await db
      .selectFrom('ledger')
      .select('line')
      .where('seq_no', '>', after)
      .where('seq_no', '<=', Math.min(after + LINES_A_READ, lastSeq))
      .orderBy('seq_no')
      .execute();
    yield rows.map(({ line }) => `${line}\n`).join('');
    // SQLite answers without yielding, which would starve every other request.
    await setImmediate();
  }
}

export async function recordAt(db: Database, seqNo: number): Promise<LedgerRecord | null> {
  const row = await db.selectFrom('ledger').select('line').where('seq_no', '=', seqNo).executeTakeFirst();
  return row ? recordIn(row.line) : null;
}

const ORIGIN_SETTING = 'ledger_origin';

/** The name of this installation in checkpoints and in what passkeys sign. It survives a move and a new key. */
export async function ledgerOrigin(db: Database): Promise<string> {
  const origin = await readSetting(db, ORIGIN_SETTING);
  if (!origin) throw new Error("The ledger's origin is missing from the store.");
  return origin;
}

export async function ensureLedgerOrigin(db: Database): Promise<void> {
  if (!(await readSetting(db, ORIGIN_SETTING)))
    await writeSetting(db, ORIGIN_SETTING, `countersign/${randomBytes(8).toString('hex')}`);
}
