import type { SelectQueryBuilder } from 'kysely';
import { storedTime } from '#core/time/stored-time.ts';
import type { Input } from '#server/platform/handlers.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { everyCase } from '#server/work/index.ts';

export type Matching = SelectQueryBuilder<
  Tables,
  'ledger',
  Pick<Tables['ledger'], 'seq_no' | 'actor_id' | 'line'>
>;

/** The records up to `head` that pass the filters, in no order yet. */
export function matching(
  db: Database,
  head: number,
  { actor, kind, case_id, module, from, to }: Input<'exportAudit'>['query'],
): Matching {
  let select = db.selectFrom('ledger').select(['seq_no', 'actor_id', 'line']).where('seq_no', '<=', head);
  if (actor) select = select.where('actor_id', '=', actor.trim());
  if (kind) select = select.where('kind', 'in', kind);
  if (case_id) select = select.where('case_id', '=', case_id.trim().toUpperCase());
  if (from) select = select.where('at', '>=', storedTime(from));
  if (to) select = select.where('at', '<', storedTime(to));
  if (module) {
    const ofCase = db.selectFrom(everyCase(db).as('cases')).select('module');
    select = select.where((row) => row(ofCase.where('id', '=', row.ref('ledger.case_id')), '=', module));
  }
  return select;
}
