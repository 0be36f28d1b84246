import type { Veto } from '#server/platform/context.ts';
import { conflict, notFound, Problem } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCase } from './queries.ts';

/** For a write or a gate whose contents are not in the store. */
export async function refuseMissingContents(db: Database, id: string, caseId: string): Promise<never> {
  const { erased_by } = await findCase(db, caseId);
  if (!erased_by) notFound('content of', id);
  throw new Problem(
    410,
    'erased',
    `What ${id} held was erased with the rest of ${caseId}, under ${erased_by}. The ledger still shows who did what.`,
  );
}

export const keepErasedCaseEnded: Veto = {
  to: ['case.reopened'],
  async check({ db }, { target }) {
    if ((await findCase(db, target.id)).erased_by)
      conflict('case_erased', `${target.id} has been erased. Open a new case instead.`);
  },
};
