import type { ExecutionObligations, Journey } from '#generated/api.ts';
import type { Veto } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { documentOf, latestPapers, readPaper } from '../papers/queries.ts';
import { refuseUnknownReferences, type Reference } from './references.ts';

const CONTRACT = 'execution-obligations';

export async function obligationsOf(db: Database, caseId: string): Promise<Journey['obligations']> {
  const [paper] = await latestPapers(db, caseId, { contract: CONTRACT });
  return paper ? { paper_id: paper.id, document: await documentOf(db, paper) } : null;
}

function referencesIn(paper: ExecutionObligations): Reference[] {
  const references: Reference[] = [
    { id: paper.completion.claim_id, pointer: '/completion/claim_id', kinds: ['claim'] },
  ];
  for (const [index, { evidence }] of paper.assertions.entries())
    references.push({ id: evidence, pointer: `/assertions/${index}/evidence`, kinds: ['paper', 'claim'] });
  for (const [index, { handover_id }] of paper.external_work.entries())
    references.push({ id: handover_id, pointer: `/external_work/${index}/handover_id`, kinds: ['handover'] });
  for (const list of ['effects', 'restorations'] as const) {
    for (const [index, { write_id }] of paper[list].entries())
      references.push({ id: write_id, pointer: `/${list}/${index}/write_id`, kinds: ['write'] });
  }
  return references.filter(({ id }) => id !== undefined);
}

/** A tick on the checklist may cite only what this case really holds. */
export const resolveObligations: Veto = {
  to: ['paper.stored'],
  async check(reader, { target, versions }) {
    const { db } = reader;
    if (versions.contract !== CONTRACT) return;
    const paper = await readPaper(db, target.id);
    const obligations = await documentOf<ExecutionObligations>(db, paper);
    if (obligations.case_id !== paper.case.id) badField('/case_id', 'wrong_case', `must be ${paper.case.id}`);
    await refuseUnknownReferences(reader, paper.case.id, referencesIn(obligations));
  },
};
