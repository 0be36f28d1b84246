import { sha256Hex } from '#core/json/hash.ts';
import { countOf } from '#core/text/words.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Exchange } from '#server/platform/pipeline.ts';
import { Problem } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { normalEmail } from './people.ts';

const WINDOW_S = 15 * 60;

/** The tightest limit is on the pair, so that a stranger at one address cannot lock a person out. */
const LIMITS = [
  { most: 5, by: ['account', 'address'] },
  { most: 25, by: ['account'] },
  { most: 100, by: ['address'] },
] as const;

function accountOf(email: string): string {
  return sha256Hex(normalEmail(email));
}

/**
 * Counts an attempt in the database before its password is checked, so that neither parallel requests nor a
 * second server get extra guesses. An address that has no account is counted like any other.
 */
export async function countAttempt({ request, reply, reader }: Exchange, email: string): Promise<void> {
  const attempt = { account: accountOf(email), address: request.ip, at: reader.now };
  const windowStart = secondsAfter(reader.now, -WINDOW_S);

  await reader.services.store.write(async (db) => {
    await db.deleteFrom('sign_in_attempts').where('at', '<=', windowStart).execute();
    for (const { most, by } of LIMITS) {
      const blocking = await db
        .selectFrom('sign_in_attempts')
        .select('at')
        .where((row) => row.and(by.map((column) => row(column, '=', attempt[column]))))
        .orderBy('at', 'desc')
        .limit(1)
        .offset(most - 1)
        .executeTakeFirst();
      if (!blocking) continue;
      const seconds = Math.min(
        WINDOW_S,
        Math.ceil((Date.parse(blocking.at) - Date.parse(windowStart)) / 1000),
      );
      reply.header('Retry-After', seconds);
      const wait = countOf(Math.ceil(seconds / 60), 'minute');
      throw new Problem(429, 'too_many_attempts', `Too many failed sign-ins. Try again in ${wait}.`);
    }
    await db.insertInto('sign_in_attempts').values(attempt).execute();
  });
}

export async function forgetAttempts(db: Database, email: string): Promise<void> {
  await db.deleteFrom('sign_in_attempts').where('account', '=', accountOf(email)).execute();
}
