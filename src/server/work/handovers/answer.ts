import type { Handover, InboxDecision } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import type { Change } from '#server/platform/context.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { openCase } from '../cases/open-case.ts';
import { findCase } from '../cases/queries.ts';
import type { InboxDecider } from '../inbox/items.ts';
import { sharePapers } from '../papers/references.ts';
import { advanceHandover } from './advance.ts';
import { readHandover } from './queries.ts';

/** The sub-case has no customer: they go on dealing with the case that asked, which owns the closure. */
async function accept(
  change: Change,
  handover: Handover,
  { predicted_minutes, agent_id }: InboxDecision,
): Promise<void> {
  if (!predicted_minutes)
    badField('/predicted_minutes', 'estimate_required', 'is required to accept a handover');
  const { to_module, kind, what, why, inherits } = handover.packet.request;
  const parent = await findCase(change.db, handover.case.id);
  const subCase = await openCase(
    change,
    {
      module: to_module,
      case_type: kind,
      title: what,
      description: why,
      priority: parent.priority,
      parent_id: parent.id,
      agent_id,
    },
    { parent_id: parent.id, handover_id: handover.id },
  );
  await sharePapers(change, subCase.id, inherits.papers);
  const answer = { sub_case_id: subCase.id, predicted_minutes, by: change.actor.id, at: change.now };
  await advanceHandover(change, handover, {
    state: 'accepted',
    requested: 'accept',
    adds: { response: { decision: 'accepted', ...answer } },
    subCase,
    counts: { predicted_minutes },
  });
}

async function reject(change: Change, handover: Handover, decision: InboxDecision): Promise<void> {
  const reason =
    decision.reason?.trim() ?? badField('/reason', 'reason_required', 'is required to reject a handover');
  await advanceHandover(change, handover, {
    state: 'rejected',
    requested: 'reject',
    adds: { response: { decision: 'rejected', reason, by: change.actor.id, at: change.now } },
    reason,
  });
}

export const answerHandover: InboxDecider = async (change, id, decision) => {
  const handover = await readHandover(change, id);
  const { state, answered_by, requested_by } = handover;
  await requireSecondPerson(change, requested_by.id, 'engineer');
  if (state !== 'requested')
    conflict(
      'handover_answered',
      answered_by ? `${answered_by.name} has already answered ${id}.` : `${id} is ${state}.`,
    );
  requireCurrent(handover, decision);

  if (decision.decision === 'accept') return accept(change, handover, decision);
  if (decision.decision === 'reject') return reject(change, handover, decision);
  badField('/decision', 'wrong_decision', 'must be accept or reject for a handover');
};
