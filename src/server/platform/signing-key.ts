import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ServerOptions, Services } from './context.ts';

export const SIGNING_KEY_FILE = 'signing-key.pem';

const keys = new WeakMap<ServerOptions, KeyObject>();

function ownKeyFile(dataDir: string): string {
  const file = join(dataDir, SIGNING_KEY_FILE);
  if (!existsSync(file)) {
    const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
    writeFileSync(file, pem, { mode: 0o600, flag: 'wx', flush: true });
  }
  return file;
}

export function readSigningKey(file: string): KeyObject {
  try {
    const key = createPrivateKey(
      readFileSync(file, 'utf8')
        .replace(/\s*\n\s*/g, '\n')
        .trim(),
    );
    if (key.asymmetricKeyType !== 'ed25519') throw new Error(`it is a key of type ${key.asymmetricKeyType}`);
    return key;
  } catch (cause) {
    throw new Error(`${file} must hold an Ed25519 private key in PEM form: ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** Kept outside the database, so that whoever can rewrite the ledger cannot also sign for it. */
export function signingKeyOf({ options, settings }: Services): KeyObject {
  const key = keys.get(options) ?? readSigningKey(settings.SIGNING_KEY_FILE ?? ownKeyFile(options.dataDir));
  keys.set(options, key);
  return key;
}
