import { createPublicKey, sign } from 'node:crypto';
import { checkpointText, signNote, type VerifierKey } from '#core/proof/note.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { LedgerTree } from '#generated/api.ts';
import { readerFor, SYSTEM, type Reader } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { ledgerOrigin } from '#server/platform/ledger.ts';
import { signingKeyOf } from '#server/platform/signing-key.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { transact } from '#server/platform/transact.ts';
import { queueCheckpoint } from '../webhooks/queue.ts';
import { treeProgress, treeReader } from './tree.ts';

const LAST_SIGNED = 'last_checkpoint';

export async function verifierKeyOf({ db, services }: Reader): Promise<VerifierKey> {
  const { x = '' } = createPublicKey(signingKeyOf(services)).export({ format: 'jwk' });
  return { name: await ledgerOrigin(db), publicKey: Buffer.from(x, 'base64url') };
}

export async function signedNote(reader: Reader, text: string): Promise<string> {
  return signNote(text, await verifierKeyOf(reader), (bytes) =>
    sign(null, bytes, signingKeyOf(reader.services)),
  );
}

export async function signedCheckpoint(
  reader: Reader,
  size: number,
  hashOf = treeReader(reader.db),
): Promise<string> {
  return signedNote(
    reader,
    checkpointText(await ledgerOrigin(reader.db), { size, root: await hashOf([0, size]) }),
  );
}

export async function lastSigned(db: Database): Promise<LedgerTree['signed']> {
  return JSON.parse((await readSetting(db, LAST_SIGNED)) ?? 'null') as LedgerTree['signed'];
}

/** It leaves no record, or the ledger would grow by its own checkpoints for ever. */
export const signOnSchedule: Job = {
  name: 'sign a checkpoint',
  everySeconds: 30,
  async run(services) {
    const reader = readerFor(services);
    const last = await lastSigned(reader.db);
    const { records: size, ready } = await treeProgress(reader.db);
    const isDue = !last || secondsAfter(last.at, services.settings.CHECKPOINT_MINUTES * 60) <= reader.now;
    if (!ready || !isDue || size === (last?.size ?? 0)) return;
    const signed = { at: reader.now, size, note: await signedCheckpoint(reader, size) };
    await transact(services, SYSTEM, async (change) => {
      // Another server may have got there first.
      if ((await lastSigned(change.db))?.at !== last?.at) return;
      await writeSetting(change.db, LAST_SIGNED, JSON.stringify(signed));
      await queueCheckpoint(change, signed);
    });
  },
};
