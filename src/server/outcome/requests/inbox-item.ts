import { hasEnded } from '#core/cases/case-rules.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Change } from '#server/platform/context.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { addToInbox, updateInboxItem } from '#server/work/index.ts';
import { findRequestOfCase, type Request } from './projection.ts';

export const needsOwner = ({ owner_id, state }: Request): boolean => owner_id === null && !hasEnded(state);

/** A request has one Inbox item, which is its owner's or, until it has one, every engineer's. */
export function putRequestInInbox(
  change: Change,
  request: Request,
  why: string,
  text: string,
): Promise<void> {
  return addToInbox(change, {
    id: request.id,
    kind: 'request',
    role: 'engineer',
    title: `${why}: ${request.masked_title}`,
    case_id: request.case_id,
    assignee_id: request.owner_id,
    row_version: 1,
    artefact_hash: hashJson([change.now, text]),
    isUrgent: request.priority === 'high',
  });
}

export async function setUnread({ db, now }: Change, { id }: Request, isUnread: boolean): Promise<void> {
  await updateRow(db, 'requests', id, { unread_since: isUnread ? now : null });
}

/** The team has acted. The item goes, unless a message is still unread or the work is still nobody's. */
export async function leaveInbox(change: Change, { case_id }: Request): Promise<void> {
  const request = await findRequestOfCase(change.db, case_id);
  if (request.unread_since !== null) return;
  const update = needsOwner(request)
    ? { title: `New request: ${request.masked_title}` }
    : { state: 'settled' as const };
  await updateInboxItem(change, request.id, update);
}
