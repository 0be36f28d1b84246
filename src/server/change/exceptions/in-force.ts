import { covers, type Work } from '#core/access/scopes.ts';
import type { ExceptionTerms } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { policiesInForce } from '../policies/in-force.ts';
import type { ExceptionRow } from './tables.ts';
import { ruleHasChanged } from './waived-rule.ts';

const selectActive = prepared(['now'], (db, { now }) =>
  db.selectFrom('exceptions').selectAll().where('state', '=', 'active').where('expires_at', '>', now),
);

/** The exceptions that cover this work at this instant. Each `rule` is a waiver for `evaluatePolicies`. */
export async function exceptionsInForce(
  { db, now }: Pick<Reader, 'db' | 'now'>,
  work: Work,
): Promise<Pick<ExceptionRow, 'id' | 'rule'>[]> {
  const active = await selectActive(db, { now });
  const covering = active.filter((exception) => covers(exception, work));
  const policies = covering.length > 0 ? await policiesInForce(db) : [];
  return covering.filter(({ terms }) => !ruleHasChanged(policies, JSON.parse(terms) as ExceptionTerms));
}
