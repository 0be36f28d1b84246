import { covers, type Work } from '../../../core/scopes.ts';
import type { Reader } from '../../platform/context.ts';
import type { ExceptionRow } from './tables.ts';

/** The exceptions that cover this work at this instant. Each `rule` is a waiver for `evaluatePolicies`. */
export async function exceptionsInForce(
  { db, now }: Pick<Reader, 'db' | 'now'>,
  work: Work,
): Promise<Pick<ExceptionRow, 'id' | 'rule'>[]> {
  const active = await db
    .selectFrom('exceptions')
    .selectAll()
    .where('state', '=', 'active')
    .where('expires_at', '>', now)
    .execute();
  return active.filter((exception) => covers(exception, work));
}
