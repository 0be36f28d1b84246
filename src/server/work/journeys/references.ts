import { listOf } from '#core/text/words.ts';
import type { Violation } from '#generated/api.ts';
import { refuseInvalid } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';

const TABLES = { paper: 'papers', handover: 'handovers', write: 'writes', claim: 'claims' } as const;

export interface Reference {
  id: string | undefined;
  pointer: string;
  /** What it may be. */
  kinds: readonly (keyof typeof TABLES)[];
}

/** An id that an agent supplies proves nothing until it is found among the case's own records. */
export async function refuseUnknownReferences(
  db: Database,
  caseId: string,
  references: Reference[],
): Promise<void> {
  const known = new Set<string>();
  for (const kind of new Set(references.flatMap(({ kinds }) => kinds))) {
    const rows = await db.selectFrom(TABLES[kind]).select('id').where('case_id', '=', caseId).execute();
    for (const { id } of rows) known.add(`${kind} ${id}`);
  }
  const violations = references
    .filter(({ id, kinds }) => id !== undefined && !kinds.some((kind) => known.has(`${kind} ${id}`)))
    .map(({ pointer, kinds }): Violation => ({
      pointer,
      rule: 'unknown_reference',
      message: `is not a ${listOf(kinds, 'or')} of ${caseId}`,
    }));
  refuseInvalid(violations, 422, 'unresolved_reference');
}
