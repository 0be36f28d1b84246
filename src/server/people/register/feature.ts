import { dayOf } from '#core/access/register-rules.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { badField, requireCurrent } from '#server/platform/problem.ts';
import { sweep } from '#server/platform/sweep.ts';
import { actOnEntry, addEntry, editEntry, updateEntry } from './entries.ts';
import { listRegister, readEntry } from './queries.ts';
import { migrations } from './tables.ts';

const get = query('getRegisterEntry', ({ db }, { params }) => readEntry(db, params.id));

const add = command('addRegisterEntry', (change, { body }) => addEntry(change, body));

const edit = command('editRegisterEntry', async (change, { params: { id }, body }) => {
  const entry = await readEntry(change.db, id);
  requireCurrent(entry, body);
  if (entry.state !== 'active' && body.review_by) {
    badField('/review_by', 'review_first', `of an entry that is ${entry.state} moves only with a review`);
  }
  return editEntry(change, entry, body);
});

const act = command('actOnRegisterEntry', (change, { params, body }) => actOnEntry(change, params.id, body));

const raiseOverdueReviews = sweep(
  'raise overdue reviews',
  ({ db, now }) =>
    db
      .selectFrom('register_entries')
      .selectAll()
      .where('state', '=', 'active')
      .where('review_by', '<', dayOf(now))
      .limit(100)
      .execute(),
  async (change, entry) => void (await updateEntry(change, entry, 'fall_overdue', { state: 'overdue' })),
);

export const feature: Feature = {
  migrations,
  handlers: [listRegister, get, add, edit, act],
  jobs: [raiseOverdueReviews],
};
