import { hashJson } from '#core/json/hash.ts';
import { actOnEntry, readEntry } from '#server/people/index.ts';
import type { Reaction } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { addToInbox, updateInboxItem, type InboxDecider } from './items.ts';

export const decideReview: InboxDecider = (change, id, { decision, ...shown }) =>
  decision === 'approve' || decision === 'reject'
    ? actOnEntry(change, id, { ...shown, action: decision === 'approve' ? 'review' : 'retire' })
    : badField('/decision', 'wrong_decision', 'must be approve, to keep it in use, or reject, to retire it');

/** An entry of the register waits for an admin for as long as its review is overdue. */
export const followRegister: Reaction = {
  to: ['control.changed'],
  async react(change, { target: { type, id }, action }) {
    if (type !== 'register_entry') return;
    const entry = await readEntry(change.db, id);
    const shown = { row_version: entry.row_version, artefact_hash: hashJson(entry) };
    if (action.actual === 'fall_overdue')
      await addToInbox(change, {
        ...shown,
        id,
        kind: 'register_review',
        role: 'admin',
        title: `Review ${entry.name}`,
      });
    else
      await updateInboxItem(change, id, {
        ...shown,
        state: entry.state === 'overdue' ? 'waiting' : 'settled',
      });
  },
};
