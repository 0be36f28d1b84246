import { listOf } from '#core/text/words.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { manifestsInForce } from '#server/work/index.ts';

/** A misspelt type would be approved, and then allow nothing. */
export async function requireCaseTypes(db: Database, pointer: string, wanted: string[]): Promise<void> {
  const known = new Set(
    (await manifestsInForce(db)).flatMap(({ case_types }) => case_types.map(({ key }) => key)),
  );
  const unknown = wanted.find((type) => !known.has(type));
  if (unknown !== undefined) {
    const choices = listOf([...known].sort(), 'or');
    badField(pointer, 'unknown_case_type', `has “${unknown}”, which is no case type. Choose from ${choices}`);
  }
}
