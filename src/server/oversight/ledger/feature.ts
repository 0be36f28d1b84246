import { createPublicKey, sign } from 'node:crypto';
import { Readable } from 'node:stream';
import { sha256Hex } from '#core/json/hash.ts';
import { checkpointMessage } from '#core/ledger/chain.ts';
import { consistencySpans } from '#core/proof/merkle.ts';
import { writeVerifierKey } from '#core/proof/note.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query, rawRoute } from '#server/platform/handlers.ts';
import { ensureLedgerOrigin, ledgerHead, ledgerText } from '#server/platform/ledger.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import { signingKeyOf } from '#server/platform/signing-key.ts';
import { ContentCheck } from './check-contents.ts';
import { lastSigned, signedCheckpoint, signOnSchedule, verifierKeyOf } from './notes.ts';
import { growTree, migrations, proofOf, treeProgress, treeReader, treeSize } from './tree.ts';
import { verifyStored } from './verify.ts';

const exportLedger = rawRoute('exportLedger', async ({ reader: { db }, reply }) => {
  const { seq_no } = await ledgerHead(db);
  reply
    .type('application/x-ndjson')
    .header('Content-Disposition', 'attachment; filename="ledger.jsonl"')
    .header('Ledger-Records', seq_no);
  return Readable.from(ledgerText(db, seq_no), { objectMode: false });
});

const verifyLedger = rawRoute(
  'verifyLedger',
  ({ reader, reply }, { query: { seq_no, record_hash, contents } }) => {
    if (!seq_no !== !record_hash)
      badField('/seq_no', 'half_a_checkpoint', 'and record_hash must be given together');
    const checkpoints = seq_no && record_hash ? [{ seq_no, record_hash }] : [];
    return verifyStored(reader.db, checkpoints, contents ? new ContentCheck(reader.db) : undefined, () => {
      if (reply.raw.destroyed || reader.services.closing.aborted)
        throw new Problem(503, 'interrupted', 'The check was cut short. Run it again.');
    });
  },
);

const getCheckpoint = query('getCheckpoint', async ({ db, services }) => {
  const head = await ledgerHead(db);
  const signature = sign(null, Buffer.from(checkpointMessage(head)), signingKeyOf(services));
  return { ...head, signature: signature.toString('base64') };
});

const getPublicKey = query('getPublicKey', ({ services }) => {
  const key = createPublicKey(signingKeyOf(services));
  return {
    pem: key.export({ type: 'spki', format: 'pem' }).toString(),
    fingerprint: sha256Hex(key.export({ type: 'spki', format: 'der' })),
  };
});

const AS_TEXT = 'text/plain; charset=utf-8';

const getNote = rawRoute('getLedgerNote', async ({ reader, reply }) => {
  const note = await signedCheckpoint(reader, await treeSize(reader.db));
  reply.type(AS_TEXT);
  return note;
});

const getVerifierKey = rawRoute('getVerifierKey', async ({ reader, reply }) => {
  const key = writeVerifierKey(await verifierKeyOf(reader));
  reply.type(AS_TEXT);
  return key;
});

const getConsistencyProof = query('getConsistencyProof', async ({ db }, { query: { from, to } }) => {
  const size = await treeSize(db);
  if (to > size) badField('/to', 'past_the_end', `is past the end of the ledger, which has ${size} records`);
  if (from > to) badField('/from', 'out_of_order', 'must not be larger than to');
  return { proof: await proofOf(treeReader(db), consistencySpans(from, to)) };
});

const getTree = query('getLedgerTree', async ({ db }) => ({
  ...(await treeProgress(db)),
  signed: await lastSigned(db),
}));

export const feature: Feature = {
  migrations,
  handlers: [
    exportLedger,
    verifyLedger,
    getCheckpoint,
    getPublicKey,
    getNote,
    getVerifierKey,
    getConsistencyProof,
    getTree,
  ],
  jobs: [growTree, signOnSchedule],
  start(services) {
    // A key that cannot be used should stop the start, and not the first audit.
    signingKeyOf(services);
    return services.store.write(ensureLedgerOrigin);
  },
};
