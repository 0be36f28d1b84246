import { createPublicKey, sign } from 'node:crypto';
import { Readable } from 'node:stream';
import { sha256Hex } from '#core/json/hash.ts';
import { checkpointMessage } from '#core/ledger/chain.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query, rawRoute } from '#server/platform/handlers.ts';
import { ledgerHead, ledgerText } from '#server/platform/ledger.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import { signingKeyOf } from './signing-key.ts';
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
  ({ reader: { db, services }, reply }, { query: { seq_no, record_hash } }) => {
    if (!seq_no !== !record_hash)
      badField('/seq_no', 'half_a_checkpoint', 'and record_hash must be given together');
    return verifyStored(db, seq_no && record_hash ? [{ seq_no, record_hash }] : [], () => {
      if (reply.raw.destroyed || services.closing.aborted)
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

export const feature: Feature = {
  handlers: [exportLedger, verifyLedger, getCheckpoint, getPublicKey],
  // A key that cannot be used should stop the start, and not the first audit.
  start: (services) => void signingKeyOf(services),
};
