import { hashJson } from '#core/json/hash.ts';
import type { LedgerRecord, LedgerRecordKind } from '#generated/api.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { updateInboxItem } from '#server/work/index.ts';
import { checksOfRequest, readAcceptance, withdrawAcceptance } from './acceptance.ts';
import { leaveInbox, needsOwner } from './inbox-item.ts';
import { requestOfCase, type Request } from './projection.ts';

function onRequest(
  to: LedgerRecordKind[],
  react: (change: Change, request: Request, record: LedgerRecord) => Promise<void>,
): Reaction {
  return {
    to,
    async react(change, record) {
      const { case_id, request_id } = record.lineage;
      // An internal message is none of the customer's business, and by far the most common record.
      if (!case_id || (record.kind === 'message.posted' && !request_id)) return;
      const request = await requestOfCase(change.db, case_id);
      if (request) await react(change, request, record);
    },
  };
}

const RESTARTS_THE_CLOCK: LedgerRecordKind[] = [
  'case.stage_entered',
  'case.resumed',
  'case.reopened',
  'question.answered',
];

const tellTheCustomer = onRequest(
  [
    ...RESTARTS_THE_CLOCK,
    'case.opened',
    'case.assigned',
    'case.paused',
    'case.closed',
    'case.cancelled',
    'message.posted',
    'acceptance.decided',
  ],
  async (change, { id, case_id, customer_id }, record) => {
    await updateRow(change.db, 'requests', id, {
      updated_at: change.now,
      ...(RESTARTS_THE_CLOCK.includes(record.kind) && { stage_since: change.now }),
    });
    const kind = record.action.actual === 'customer_summary' ? 'acceptance.requested' : 'request.updated';
    change.announce(record, { kind, request_id: id }, [
      `client:${customer_id}`,
      `case:${case_id}`,
      'control',
    ]);
  },
);

/** A customer must never accept a summary that is no longer true, nor work be called accepted that goes on. */
const withdrawOutdatedSummary = onRequest(
  [
    'case.cancelled',
    'case.reopened',
    'claim.submitted',
    'claim.decided',
    'write.committed',
    'write.reverted',
    'effect.executed',
  ],
  async (change, request, { kind }) => {
    if (request.acceptance !== 'waiting' && !(request.acceptance === 'accepted' && kind === 'case.reopened'))
      return;
    if (kind === 'claim.decided') {
      const { summary } = await readAcceptance(change.db, request, 'customer');
      if (hashJson(summary.checks) === hashJson(await checksOfRequest(change, request))) return;
    }
    await withdrawAcceptance(change, request);
  },
);

const followTheOwner = onRequest(['case.assigned', 'case.reopened'], (change, request) =>
  updateInboxItem(change, request.id, {
    assignee_id: request.owner_id,
    ...(needsOwner(request) && { state: 'waiting' }),
  }),
);

export const reactions = [
  tellTheCustomer,
  withdrawOutdatedSummary,
  followTheOwner,
  onRequest(['case.closed', 'case.cancelled'], leaveInbox),
];
