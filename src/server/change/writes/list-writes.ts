import { LANDED_STATES } from '#core/writes/states.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { ownCases } from '#server/work/index.ts';
import { rowsVisibleTo, withheldSummary } from './access.ts';
import { presentWrites } from './queries.ts';
import { searchRow } from './row-history.ts';

export const listWrites = query('listWrites', async (reader, { query: filter }) => {
  const { db } = reader;
  let select = db.selectFrom('writes').selectAll();
  if (filter.state) select = select.where('state', 'in', filter.state);
  if (filter.case_id) select = select.where('case_id', '=', filter.case_id);
  if (filter.shape_id) select = select.where('shape_id', '=', filter.shape_id);
  const search = (filter.table ?? filter.key) ? await searchRow(reader, filter) : undefined;
  if (search)
    select = select.where('proposed_seq', 'in', search.positions).where('state', 'in', LANDED_STATES);
  const isOwn = await ownCases(reader);
  if (isOwn) select = select.where(isOwn('writes.case_id'));
  const { items, next } = await newestFirst(select, 'proposed_seq', filter);
  const isVisible = await rowsVisibleTo(reader, items);
  const withheld = new Set(items.filter((row) => !isVisible(row)).map(({ id }) => id));
  const writes = await presentWrites(db, items);
  const changes = search ? await Promise.all(items.map(search.changeBy)) : [];
  return {
    items: writes.map((write, index) =>
      withheld.has(write.id) ? withheldSummary(write) : { ...write, row_change: changes[index] },
    ),
    next,
  };
});
