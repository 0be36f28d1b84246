import type { SelectQueryBuilder } from 'kysely';
import { can, scopeOf } from '#core/access/can.ts';
import type { AgentAccess, Reader } from '#server/platform/context.ts';
import { Problem } from '#server/platform/problem.ts';
import type { Tables } from '#server/platform/store/tables.ts';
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

/** Narrows a list to the ids of the caller's own cases. Undefined for whoever may see them all. */
export function ownCases({
  db,
  actor,
}: Reader): SelectQueryBuilder<Tables, 'cases', { id: string }> | undefined {
  const { agent_id } = scopeOf(actor);
  if (agent_id === undefined) return undefined;
  return db
    .selectFrom('cases')
    .select('id')
    .where((row) => row('agent_id', '=', agent_id).or('opening_agent_id', '=', agent_id));
}

/** A case's own line is what the list of cases gives any agent. */
export const caseAccess: AgentAccess = async (reader, id, operationId) => {
  if (operationId !== 'getCase') await requireOnCase(reader, id);
};
