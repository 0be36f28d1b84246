import { sql, type AliasedExpression, type Expression, type SqlBool } from 'kysely';
import { can, scopeOf } from '#core/access/can.ts';
import type { AgentAccess, Reader } from '#server/platform/context.ts';
import { COUNT_UP_TO, countSome } from '#server/platform/paging.ts';
import { Problem } from '#server/platform/problem.ts';
import { findCase } from './queries.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** The ids of the writes on these cases whose rows the caller may not see, and those of their gates. */
    withheldOnCases: (reader: Reader, caseIds: readonly string[]) => Promise<Set<string>>;
  }
}

export async function isOnCase({ db, actor }: Reader, caseId: string): Promise<boolean> {
  return can(actor, 'work_on', await findCase(db, caseId));
}

export function notOnCase({ actor }: Reader, caseId: string): Problem {
  return new Problem(403, 'not_assigned', `${actor.name} is not on ${caseId}. An engineer can assign it.`);
}

export async function requireOnCase(reader: Reader, caseId: string): Promise<void> {
  if (!(await isOnCase(reader, caseId))) throw notOnCase(reader, caseId);
}

/** Rows that each tie a record, by its `id`, to a case. */
type Links = { as: (name: 'link') => AliasedExpression<{ id: string | null; case_id: string }, 'link'> };

/** A condition on a column that holds the id of a case or, with `links`, that of a record which they tie to one. */
type IsOwn = (column: string, links?: Links) => Expression<SqlBool>;

/** Narrows a list to the caller's own cases. Undefined for whoever may see them all. */
export async function ownCases({ db, actor }: Reader): Promise<IsOwn | undefined> {
  const { agent_id } = scopeOf(actor);
  if (agent_id === undefined) return undefined;
  const cases = db
    .selectFrom('cases')
    .select('id')
    .where((row) => row('agent_id', '=', agent_id).or('opening_agent_id', '=', agent_id));
  // It is quicker to start from an agent's few cases, but to test each row of the list if it has many.
  const hasFew = (await countSome(db, cases)) < COUNT_UP_TO;
  const among = (column: string, ids: Expression<unknown>): Expression<SqlBool> =>
    hasFew
      ? sql`${sql.ref(column)} in ${ids}`
      : sql`exists (select 1 from ${ids} as own where own.id = ${sql.ref(column)})`;
  return (column, links) =>
    among(
      column,
      links ? db.selectFrom(links.as('link')).select('link.id').where(among('link.case_id', cases)) : cases,
    );
}

/** A case's own line is what the list of cases gives any agent. */
export const caseAccess: AgentAccess = async (reader, id, operationId) => {
  if (operationId !== 'getCase') await requireOnCase(reader, id);
};
