import type { Database } from '#server/platform/store/tables.ts';
import type { InboxRow } from './tables.ts';

/** The decisions that these cases wait for. */
export function itemsWaitingOn(
  db: Database,
  caseIds: readonly string[],
): Promise<Pick<InboxRow, 'case_id' | 'id' | 'kind' | 'role'>[]> {
  return db
    .selectFrom('inbox_items')
    .select(['case_id', 'id', 'kind', 'role'])
    .where('case_id', 'in', caseIds)
    .where('state', '=', 'waiting')
    .where('kind', '!=', 'notice')
    .execute();
}
