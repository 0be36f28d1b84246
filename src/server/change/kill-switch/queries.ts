import { covers } from '#core/access/scopes.ts';
import type { Stop } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { writesInFlight } from '../writes/lists.ts';
import type { StopRow } from './tables.ts';

async function presentStops(db: Database, rows: StopRow[]): Promise<Stop[]> {
  const actor = await actorsOf(
    db,
    rows.flatMap((row) => [row.engaged_by, row.released_by]),
  );
  const running = rows.some(({ state }) => state === 'engaged') ? await writesInFlight(db) : [];
  return rows.map((row) => {
    const inFlight = running.filter((write) => row.state === 'engaged' && covers(row, write));
    const whileEngaged = inFlight.length > 0 ? 'stop_requested' : 'stopped';
    return {
      ...row,
      state: row.state === 'released' ? 'released' : whileEngaged,
      in_flight: inFlight.map(({ id, title, case_id, state }) => ({ id, title, case_id, state })),
      engaged_by: actor(row.engaged_by),
      released_by: row.released_by === null ? null : actor(row.released_by),
    };
  });
}

export async function readStop(db: Database, id: string): Promise<Stop> {
  const [stop] = await presentStops(
    db,
    await db.selectFrom('stops').selectAll().where('id', '=', id).execute(),
  );
  return stop ?? notFound('stop', id);
}

export const listStops = query('listStops', async ({ db }, { query: { engaged, ...page } }) => {
  let select = db.selectFrom('stops').selectAll();
  if (engaged !== undefined) select = select.where('state', '=', engaged ? 'engaged' : 'released');
  const { items, next } = await newestFirst(select, 'engaged_seq', page);
  return { items: await presentStops(db, items), next };
});

export async function countEngagedStops(db: Database): Promise<number> {
  return (await db.selectFrom('stops').select('id').where('state', '=', 'engaged').execute()).length;
}
