import { hashJson } from '#core/json/hash.ts';
import { dayOf } from '#core/access/register-rules.ts';
import type { RegisterEntry } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query, type Input } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { sweep } from '#server/platform/sweep.ts';
import type { InboxDecider } from '#server/work/inbox/items.ts';
import { setDisabled } from '../roles/access.ts';
import { addEntry, updateEntry } from './entries.ts';
import { listRegister, readEntry } from './queries.ts';
import { migrations } from './tables.ts';
import { columnsFor, nextReviewDay } from './terms.ts';

const get = query('getRegisterEntry', ({ db }, { params }) => readEntry(db, params.id));

const add = command('addRegisterEntry', (change, { body }) => addEntry(change, body));

const edit = command('editRegisterEntry', async (change, { params: { id }, body }) => {
  const entry = await readEntry(change.db, id);
  requireCurrent(entry, body);
  if (entry.state !== 'active' && body.review_by) {
    badField('/review_by', 'review_first', `of an entry that is ${entry.state} moves only with a review`);
  }
  const columns = await columnsFor(change, entry.kind, body);
  if (columns.name)
    await change.db.updateTable('principals').set({ name: columns.name }).where('id', '=', id).execute();
  return updateEntry(change, entry, 'edit', columns);
});

async function actOnEntry(
  change: Change,
  id: string,
  { action, review_by, ...shown }: Input<'actOnRegisterEntry'>['body'],
): Promise<RegisterEntry> {
  const entry = await readEntry(change.db, id);
  requireCurrent({ ...entry, artefact_hash: hashJson(entry) }, shown);
  if ((entry.state === 'retired') !== (action === 'reinstate')) {
    conflict('wrong_state', `You cannot ${action} an entry that is ${entry.state}.`);
  }
  if (entry.kind === 'agent' && action !== 'review') await setDisabled(change, id, action === 'retire');
  if (action === 'retire') return updateEntry(change, entry, action, { state: 'retired' });
  return updateEntry(change, entry, action, {
    state: 'active',
    reviewed_at: change.now,
    review_by: nextReviewDay(change, review_by),
  });
}

const act = command('actOnRegisterEntry', (change, { params, body }) => actOnEntry(change, params.id, body));

const decideReview: InboxDecider = (change, id, { decision, ...shown }) =>
  decision === 'approve' || decision === 'reject'
    ? actOnEntry(change, id, { ...shown, action: decision === 'approve' ? 'review' : 'retire' })
    : badField('/decision', 'wrong_decision', 'must be approve, to keep it in use, or reject, to retire it');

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
  inboxDeciders: { register_review: decideReview },
  jobs: [raiseOverdueReviews],
};
