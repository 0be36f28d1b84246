import { hashJson } from '#core/json/hash.ts';
import type { Exception, ExceptionTerms } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import { policiesInForce } from '../policies/in-force.ts';
import type { ExceptionRow } from './tables.ts';
import { ruleHasChanged } from './waived-rule.ts';

export const LIVE_STATES: readonly ExceptionRow['state'][] = ['pending', 'active'];

const approvalsOf = ({ approvals }: Pick<ExceptionRow, 'approvals'>): { by: string; at: string }[] =>
  JSON.parse(approvals ?? '[]') as { by: string; at: string }[];

export async function presentExceptions({ db, now }: Reader, rows: ExceptionRow[]): Promise<Exception[]> {
  if (rows.length === 0) return [];
  const actor = await actorsOf(
    db,
    rows.flatMap((row) => [
      row.requested_by,
      row.decided_by,
      row.revoked_by,
      ...approvalsOf(row).map(({ by }) => by),
    ]),
  );
  const policies = await policiesInForce(db);
  return rows.map(({ requested_seq, rule, scope, target, expires_at, ...row }) => {
    const terms = JSON.parse(row.terms) as ExceptionTerms;
    return {
      ...row,
      // The sweep that stores the expiry may be a moment behind.
      state: LIVE_STATES.includes(row.state) && expires_at <= now ? 'expired' : row.state,
      terms,
      artefact_hash: hashJson(terms),
      rule_changed: ruleHasChanged(policies, terms),
      requested_by: actor(row.requested_by),
      approvals: approvalsOf(row).map(({ by, at }) => ({ by: actor(by), at })),
      decided_by: row.decided_by === null ? null : actor(row.decided_by),
      revoked_by: row.revoked_by === null ? null : actor(row.revoked_by),
    };
  });
}

export async function readException(reader: Reader, id: string): Promise<Exception> {
  const [exception] = await presentExceptions(
    reader,
    await reader.db.selectFrom('exceptions').selectAll().where('id', '=', id).execute(),
  );
  return exception ?? notFound('exception', id);
}

export const listExceptions = query('listExceptions', async (reader, { query: page }) => {
  const select = reader.db.selectFrom('exceptions').selectAll();
  const { items, next } = await newestFirst(select, 'requested_seq', page);
  return { items: await presentExceptions(reader, items), next };
});
