import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import type { Database } from '#server/platform/store/tables.ts';

/** 32 MiB for each hash. A hash carries its own cost, so this can rise without breaking old ones. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

function derive(password: string, salt: string, { N, r, p }: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards differ in how they compose the same accented letter.
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { N, r, p, maxmem: 256 * N * r }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('hex')].join('$');
}

/** Takes as long with no hash as with one, so that the time does not tell who has an account. */
export async function isPassword(password: string, hash: string | undefined): Promise<boolean> {
  if (hash === undefined) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, 'hex'));
}

/** Those of these people who have set a password. */
export async function withPassword(db: Database, ids: readonly string[]): Promise<string[]> {
  const rows = await db
    .selectFrom('passwords')
    .select('principal_id')
    .where('principal_id', 'in', ids)
    .execute();
  return rows.map(({ principal_id }) => principal_id);
}
