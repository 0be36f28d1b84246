import { listOf } from '#core/text/words.ts';
import type { Violation } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { refuseInvalid } from '#server/platform/problem.ts';

type Kind = 'paper' | 'handover' | 'write' | 'claim';

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** What a case holds of each kind of record. */
    recordsOfCase: Record<Kind, (reader: Reader, caseId: string) => Promise<{ id: string }[]>>;
  }
}

export interface Reference {
  id: string | undefined;
  pointer: string;
  /** What it may be. */
  kinds: readonly Kind[];
}

/** An id that an agent supplies proves nothing until it is found among the case's own records. */
export async function refuseUnknownReferences(
  reader: Reader,
  caseId: string,
  references: Reference[],
): Promise<void> {
  const known = new Set<string>();
  for (const kind of new Set(references.flatMap(({ kinds }) => kinds))) {
    const rows = await reader.services.lookups.recordsOfCase[kind](reader, caseId);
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
