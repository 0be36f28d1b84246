import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { SIGNING_KEY_FILE } from '#server/platform/signing-key.ts';
import { SQLITE_FILE } from '#server/platform/store/sqlite.ts';
import { version } from '../../package.json';
import { readJsonInput } from './input.ts';

export const MANIFEST_FILE = 'manifest.json';
/** A backup of format 1 has no manifest. */
export const BACKUP_FORMAT = 2;

const FileFacts = z.object({ bytes: z.int(), sha256: z.string().trim().toLowerCase() });
const Manifest = z.object({
  format: z.literal(BACKUP_FORMAT),
  files: z.strictObject({ [SQLITE_FILE]: FileFacts, [SIGNING_KEY_FILE]: FileFacts.optional() }),
});

async function factsOf(file: string): Promise<z.infer<typeof FileFacts>> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return { bytes: statSync(file).size, sha256: hash.digest('hex') };
}

export async function writeManifest(folder: string, ledgerRecords: number): Promise<void> {
  const files: Record<string, unknown> = {};
  for (const name of [SQLITE_FILE, SIGNING_KEY_FILE]) {
    if (existsSync(join(folder, name))) files[name] = await factsOf(join(folder, name));
  }
  const manifest = {
    format: BACKUP_FORMAT,
    version,
    made_at: new Date().toISOString(),
    ledger_records: ledgerRecords,
    files,
  };
  writeFileSync(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
}

/** Throws unless each file is, byte for byte, what `backup` wrote. */
export async function checkManifest(folder: string): Promise<void> {
  const json = await readJsonInput(join(folder, MANIFEST_FILE));
  if (z.object({ format: z.int().gt(BACKUP_FORMAT) }).safeParse(json).success)
    throw new Error('A newer version of Countersign made it. Upgrade first.');
  const { data, error } = Manifest.safeParse(json);
  if (error) {
    const faults = error.issues.map(({ path, message }) => `/${path.join('/')}: ${message}`);
    throw new Error(`${MANIFEST_FILE} is not a manifest (${faults.join('; ')}).`);
  }

  for (const [name, listed] of Object.entries(data.files)) {
    if (!existsSync(join(folder, name))) throw new Error(`${name} is missing.`);
    const { bytes, sha256 } = await factsOf(join(folder, name));
    if (bytes !== listed?.bytes)
      throw new Error(`${name} has ${bytes} bytes, and the manifest says ${listed?.bytes}.`);
    if (sha256 !== listed.sha256)
      throw new Error(`${name} does not have the SHA-256 that the manifest lists.`);
  }
}
