import { hashJson } from '#core/json/hash.ts';
import type { InboxNotice, Role } from '#generated/api.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { badField, conflict, Problem, requireCurrent } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { addToInbox, updateInboxItem, type InboxDecider } from './items.ts';
import { findInboxRow } from './find-item.ts';

/** The roles that can act on an Inbox item. */
const ACTING_ROLES = ['engineer', 'approver', 'admin'] as const satisfies Role[];

interface NewNotice extends InboxNotice {
  /** Each active person among these gets a notice of their own, but for whoever caused it. */
  to: readonly (string | null | undefined)[];
  /** All who hold this role get one notice between them, if `to` names no active person. */
  otherwise?: Role;
  title: string;
  case_id?: string | null;
  isUrgent?: boolean;
}

/** An agent learns an outcome from its own wait. A person who asked has nothing but the Inbox. */
export const HEADLINES: Record<string, [headline: string, tone: InboxNotice['tone']] | undefined> = {
  approved: ['Approved', 'ok'],
  answered: ['Answered', 'ok'],
  committed: ['Done', 'ok'],
  rejected: ['Rejected', 'bad'],
  changes_requested: ['Changes requested', 'warn'],
  expired: ['Nobody answered', 'warn'],
};

/** Empty for an agent, a customer and a disabled account. */
async function actingRolesOf(db: Database, id: string): Promise<Role[]> {
  const held = await db
    .selectFrom('principal_roles')
    .innerJoin('principals', 'id', 'principal_id')
    .select('role')
    .where('id', '=', id)
    .where('disabled_at', 'is', null)
    .execute();
  return ACTING_ROLES.filter((role) => held.some((each) => each.role === role));
}

/** Ends every notice about something, because it has been dealt with. */
export async function settleNotices({ db }: Change, about: string): Promise<void> {
  await db.updateTable('inbox_items').set({ state: 'settled' }).where('about', '=', about).execute();
}

/**
 * Tells people of something that waits for them. It stays in their Inbox until they dismiss it, or until
 * `settleNotices` or a newer notice about the same thing ends it. The caller's own event refreshes the Inbox.
 */
export async function notify(change: Change, wanted: NewNotice): Promise<void> {
  const { to, otherwise, title, case_id, isUrgent, ...notice } = wanted;
  await settleNotices(change, notice.about);

  const readers: { role: Role; assignee_id: string | null }[] = [];
  for (const id of new Set(to)) {
    const [role] = id ? await actingRolesOf(change.db, id) : [];
    if (id && role) readers.push({ role, assignee_id: id });
  }
  if (readers.length === 0 && otherwise) readers.push({ role: otherwise, assignee_id: null });

  for (const reader of readers.filter(({ assignee_id }) => assignee_id !== change.actor.id)) {
    await addToInbox(change, {
      ...reader,
      id: await change.nextId('NT'),
      kind: 'notice',
      title,
      case_id,
      isUrgent,
      about: notice.about,
      notice: JSON.stringify(notice),
      row_version: 1,
      artefact_hash: hashJson([title, notice.text ?? '']),
    });
  }
}

export const dismissNotice: InboxDecider = async (change, id, decision) => {
  const row = await findInboxRow(change.db, id);
  if (decision.decision !== 'dismiss')
    badField('/decision', 'wrong_decision', 'must be dismiss for a notice');
  if (row.assignee_id !== null && row.assignee_id !== change.actor.id)
    throw new Problem(403, 'not_addressed', 'This notice is for someone else, and only they can dismiss it.');
  if (row.state !== 'waiting') conflict('wrong_state', 'This notice has already been dealt with.');
  requireCurrent(row, decision);

  await updateInboxItem(change, id, { state: 'settled', row_version: row.row_version + 1 });
  await recordControlChange(change, {
    kind: 'message.posted',
    target: { type: 'notice', id },
    action: 'dismiss',
  });
};

/** What waits for someone who can no longer deal with it goes to all who hold its role. */
export const passOnItemsOfLeavers: Reaction = {
  to: ['access.changed'],
  async react({ db }, { target }) {
    if (target.type !== 'principal') return;
    const roles = await actingRolesOf(db, target.id);
    const items = await db
      .selectFrom('inbox_items')
      .select(['id', 'kind', 'role'])
      .where('assignee_id', '=', target.id)
      .where('state', '=', 'waiting')
      .execute();
    for (const { id, kind } of items.filter(({ role }) => !roles.includes(role))) {
      const update = kind === 'notice' && roles[0] ? { role: roles[0] } : { assignee_id: null };
      await db.updateTable('inbox_items').set(update).where('id', '=', id).execute();
    }
  },
};

/** Whoever ends a case has dealt with what they were told about it. Others have yet to read theirs. */
export const settleOwnNoticesOfEndedCase: Reaction = {
  to: ['case.closed', 'case.cancelled'],
  async react({ db, actor }, { target }) {
    await db
      .updateTable('inbox_items')
      .set({ state: 'settled' })
      .where('case_id', '=', target.id)
      .where('kind', '=', 'notice')
      .where('assignee_id', '=', actor.id)
      .execute();
  },
};
