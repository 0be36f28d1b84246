import type { SelectQueryBuilder } from 'kysely';
import { canonicalJson } from '#core/json/hash.ts';
import { CASE_LINK } from '#core/ledger/chain.ts';
import { LIMITS } from '#core/service/limits.ts';
import type { LedgerRecord } from '#generated/api.ts';
import { findPasskey } from '#server/approval/index.ts';
import { findBatch } from '#server/change/index.ts';
import { findOwnRequest, readAcceptance } from '#server/outcome/index.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { conflict } from '#server/platform/problem.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { findCase } from '#server/work/index.ts';
import { contentsOfRecord, type Found } from '../ledger/contents.ts';
import { treeSize } from '../ledger/tree.ts';
import { makeBundle, recordOf, type Line } from './bundle.ts';

const linesIn = (db: Database, size: number): SelectQueryBuilder<Tables, 'ledger', Line> =>
  db.selectFrom('ledger').select(['seq_no', 'line']).where('seq_no', '<=', size);

/** The records that a case rests on and that are of no one case: the release of a batch, and a passkey's history. */
async function relatedLines(db: Database, size: number, own: readonly LedgerRecord[]): Promise<Line[]> {
  const related: Line[] = [];
  for (const id of new Set(own.flatMap(({ lineage }) => lineage.batch_id ?? []))) {
    const { decided_by, position } = await findBatch(db, id);
    const decisions = linesIn(db, size)
      .where('kind', '=', 'batch.decided')
      .where('seq_no', '>', position)
      .where('actor_id', '=', decided_by ?? '');
    const found = await decisions
      .where('line', 'like', `%"target":{"id":"${id}",%`)
      .orderBy('seq_no')
      .limit(1)
      .execute();
    related.push(...found);
  }
  for (const id of new Set(own.flatMap(({ lineage }) => lineage.passkey_id ?? []))) {
    const key = await findPasskey(db, 'id', id);
    related.push(
      ...(await linesIn(db, size)
        .where('seq_no', 'in', [key?.enrolled_seq ?? 0, key?.removed_seq ?? 0])
        .execute()),
    );
  }
  return related;
}

const getCaseProof = query('getCaseProof', async (reader, { params }) => {
  const { db } = reader;
  const { id, title } = await findCase(db, params.id);
  const size = await treeSize(db);
  const own = await linesIn(db, size)
    .where('case_id', '=', id)
    .orderBy('seq_no')
    .limit(LIMITS.proofRecords + 1)
    .execute();
  if (own.length > LIMITS.proofRecords)
    conflict(
      'proof_too_large',
      `${id} has more than the ${LIMITS.proofRecords} records that a proof can hold. Export the ledger instead.`,
    );
  const lines = [...own, ...(await relatedLines(db, size, own.map(recordOf)))].sort(
    (a, b) => a.seq_no - b.seq_no,
  );
  return makeBundle(reader, {
    form: 'case',
    subject: id,
    title,
    size,
    lines,
    contentsOf: (record, known) => contentsOfRecord(db, record, known),
  });
});

/** One record, which is the customer's own, and one content, which they have read. */
const getReceiptProof = query('getReceiptProof', async (reader, { params }) => {
  const { db } = reader;
  const request = await findOwnRequest(reader, params.id);
  const { decision, summary } = await readAcceptance(db, request, 'customer');
  if (!decision) conflict('not_decided', 'There is a receipt once you have accepted or returned the work.');
  const size = await treeSize(db);
  const lines = await linesIn(db, size)
    .where('case_id', '=', request.case_id)
    .where('record_hash', '=', decision.record_hash)
    .execute();
  const contentsOf = ({ hashes }: LedgerRecord): Found[] =>
    Object.entries(hashes).flatMap(([name, hash]): Found[] => {
      if (name === CASE_LINK) return [];
      return [
        name === 'artefact'
          ? { hash, text: canonicalJson(summary) }
          : { hash, what: 'The team’s copy of the decision', why: 'left_out' },
      ];
    });
  return makeBundle(reader, {
    form: 'receipt',
    subject: request.id,
    title: request.title,
    size,
    lines,
    contentsOf,
  });
});

export const feature: Feature = { handlers: [getCaseProof, getReceiptProof] };
