// Finds in the store what the hashes of a record name. A case's proof and the check in Control both ask here.
import { setImmediate } from 'node:timers/promises';
import { canonicalJson, hashJson, sha256Hex } from '#core/json/hash.ts';
import { CASE_LINK } from '#core/ledger/chain.ts';
import { isErasureOfCase } from '#core/ledger/erasure.ts';
import { pagesNamedBy } from '#core/proof/bundle.ts';
import type { LedgerRecord, ProofGap } from '#generated/api.ts';
import {
  decisionsOf,
  enrolledKeyOf,
  findPasskey,
  storedPacket,
  unrecordedDecisions,
} from '#server/approval/index.ts';
import { contentsOf, readPage, releasedFrom } from '#server/change/index.ts';
import { findClaim, storedEvidence } from '#server/outcome/index.ts';
import { recordIn } from '#server/platform/ledger.ts';
import { outageOf } from '#server/platform/store/outage.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyCard } from '#server/work/index.ts';

/** A content as canonical JSON, or why there is none. */
export type Found = { hash: string; text: string } | ProofGap;

type Finder = (db: Database, record: LedgerRecord) => Promise<unknown>;

/** A card that was moved to another case, author or time is not the card of its record. */
const card: Finder = async (db, { seq_no, lineage, actor, at }) => {
  const row = await everyCard(db).where('seq_no', '=', seq_no).executeTakeFirst();
  const isOwn = row && row.case_id === lineage.case_id && row.author_id === actor.id && row.at === at;
  return isOwn && (JSON.parse(row.content) as unknown);
};

const packet: Finder = async (db, { target, lineage }) => {
  const { packet_hash, ...content } = (await contentsOf(db, lineage.write_id ?? target.id)).packet;
  return content;
};

const assertion: Finder = async (db, { target, seq_no }) =>
  JSON.parse(
    (await decisionsOf(db, target.id)).find((each) => each.seq_no === seq_no)?.assertion ?? 'null',
  ) as unknown;

/** By the type of a record's target, and the name of a hash. */
const FINDERS: Record<string, Record<string, Finder> | undefined> = {
  gate: { artefact: (db, { target }) => storedPacket(db, target.id), assertion },
  batch: {
    packet,
    artefact: async (db, { target }) =>
      (await releasedFrom(db, target.id)).map(({ packet_hash }) => packet_hash),
  },
  write: {
    packet,
    shape: async (db, { target }) => (await contentsOf(db, target.id)).packet.shape,
    changes: async (db, { target }) => (await contentsOf(db, target.id)).changes,
    output: async (db, { target }) => (await contentsOf(db, target.id)).output,
    effect: async (db, { target }) => (await contentsOf(db, target.id)).effect,
  },
  claim: {
    statement: async (db, { target }) => JSON.parse((await findClaim(db, target.id)).statement) as unknown,
    findings: async (db, { target }) => JSON.parse((await findClaim(db, target.id)).findings) as unknown,
  },
  evidence: { evidence: (db, { target }) => storedEvidence(db, target.id) },
  passkey: {
    async passkey(db, { target }) {
      const key = await findPasskey(db, 'id', target.id);
      return key && enrolledKeyOf(key);
    },
  },
};

const WRITE_OUTCOMES = ['write.committed', 'write.reconciled', 'write.rolled_back'] as const;

/** The store keeps only the newest of these. Each gives the records that bring a newer one. */
const REPLACED_BY: Record<string, readonly LedgerRecord['kind'][] | undefined> = {
  findings: ['claim.decided'],
  changes: WRITE_OUTCOMES,
  output: WRITE_OUTCOMES,
  effect: WRITE_OUTCOMES,
};

async function isReplaced(
  db: Database,
  name: string,
  { seq_no, target, lineage }: LedgerRecord,
): Promise<boolean> {
  const kinds = REPLACED_BY[name];
  if (!kinds) return false;
  const later = db
    .selectFrom('ledger')
    .select('line')
    .where('case_id', '=', lineage.case_id ?? '')
    .where('seq_no', '>', seq_no);
  const records = (await later.where('kind', 'in', kinds).execute()).map(({ line }) => recordIn(line));
  return records.some(
    (record) => record?.target.id === target.id && (record.hashes.card ?? record.hashes[name]) !== undefined,
  );
}

/** By the ledger, which cannot be edited unseen as the case's own row can. */
export async function isErased(db: Database, { seq_no, lineage }: LedgerRecord): Promise<boolean> {
  const later = await db
    .selectFrom('ledger')
    .select('line')
    .where('case_id', '=', lineage.case_id ?? '')
    .where('seq_no', '>', seq_no)
    .where('kind', '=', 'control.changed')
    .execute();
  return later.flatMap(({ line }) => recordIn(line) ?? []).some(isErasureOfCase);
}

/** A row that is gone, or is no longer JSON, has been altered as much as any other. */
async function textOf(find: () => Promise<unknown>): Promise<string> {
  try {
    return canonicalJson((await find()) ?? null);
  } catch (error) {
    if (outageOf(error)) throw error;
    return '';
  }
}

/** `known` are the hashes that need not be looked up again. */
export async function* contentsOfRecord(
  db: Database,
  record: LedgerRecord,
  known: { has: (hash: string) => boolean },
): AsyncGenerator<Found> {
  const { seq_no, kind, target } = record;
  for (const [name, hash] of Object.entries(record.hashes)) {
    if (name === CASE_LINK || (name !== 'card' && known.has(hash))) continue;
    const what = `The ${name === 'artefact' && target.type === 'gate' ? 'packet' : name} of ${name === 'card' ? `record ${seq_no}` : target.id}`;
    const find = name === 'card' ? card : FINDERS[target.type]?.[name];
    const text = find && (await textOf(() => find(db, record)));
    if (text === undefined)
      yield {
        hash,
        what: kind === 'read.executed' ? `The ${name} of the read in record ${seq_no}` : what,
        why: kind === 'read.executed' ? 'not_kept' : 'left_out',
      };
    else if (sha256Hex(text) !== hash)
      yield {
        hash,
        what,
        why: (await isErased(db, record))
          ? 'erased'
          : (await isReplaced(db, name, record))
            ? 'replaced'
            : 'altered',
      };
    else {
      yield { hash, text };
      for (const page of pagesNamedBy(name, text).filter((each) => !known.has(each))) {
        const rows = await readPage(db, page);
        yield sha256Hex(rows) === page
          ? { hash: page, text: rows }
          : { hash: page, what: `A page of the rows of ${target.id}`, why: 'altered' };
        await setImmediate();
      }
    }
  }
  if (kind !== 'gate.opened') return;
  for (const decision of await unrecordedDecisions(db, target.id))
    yield {
      hash: hashJson({ ...decision }),
      what: `A decision of ${decision.principal_id} on ${target.id}`,
      why: 'unrecorded',
    };
}
