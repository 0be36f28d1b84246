import type { SelectQueryBuilder } from 'kysely';
import type { Actor, Role } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';

/** The one definition of what waits for a person. */
export function waitingFor(
  { db, actor }: { db: Database; actor: Pick<Actor, 'id'> },
  role: Role,
): SelectQueryBuilder<Tables, 'inbox_items', object> {
  return db
    .selectFrom('inbox_items')
    .where('role', '=', role)
    .where('state', '=', 'waiting')
    .where('requested_by', '!=', actor.id)
    .where((item) => item('assignee_id', 'is', null).or('assignee_id', '=', actor.id))
    .where((item) =>
      item('turn', 'is', null).or(
        item.exists(
          item
            .selectFrom('inbox_readers')
            .select('item_id')
            .whereRef('item_id', '=', 'id')
            .where('principal_id', '=', actor.id),
        ),
      ),
    )
    .where((item) =>
      item.not(
        item.exists(
          item
            .selectFrom('inbox_exclusions')
            .select('item_id')
            .whereRef('item_id', '=', 'id')
            .where('principal_id', '=', actor.id),
        ),
      ),
    );
}

/** The same items, in no order. They are found from the person's side, so what waits for others costs nothing. */
export function idsWaitingFor(
  reader: Reader,
  role: Role,
): SelectQueryBuilder<Tables, 'inbox_items', { id: string }> {
  const { db, actor } = reader;
  const waiting = waitingFor(reader, role).select('id');
  const direct = waiting.where('turn', 'is', null);
  const throughTeams = db
    .selectFrom('inbox_readers as seat')
    // SQLite keeps the order of a cross join.
    .crossJoin(waiting.where('turn', 'is not', null).as('item'))
    .select('item.id')
    .whereRef('item.id', '=', 'seat.item_id')
    .where('seat.principal_id', '=', actor.id);
  return direct
    .where('assignee_id', 'is', null)
    .unionAll(direct.where('assignee_id', '=', actor.id))
    .unionAll(throughTeams);
}
