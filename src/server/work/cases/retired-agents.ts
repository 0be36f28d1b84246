import { ACTIVE_STATES } from '#core/cases/case-rules.ts';
import { WAITING_STATES } from '#core/writes/states.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import type { Reaction } from '#server/platform/feature.ts';
import { refreshBatch } from '#server/change/batches/hold.ts';
import { whyRetired } from '#server/approval/gates/expiry.ts';
import { withdrawHandover } from '../handovers/endings.ts';
import { readHandover } from '../handovers/queries.ts';
import { notify, settleNotices } from '../inbox/notices.ts';
import { readQuestion, settleQuestion } from '../messages/questions.ts';
import { settleWrite } from '#server/change/writes/advance.ts';

/** Its gates follow a reaction of their own. */
async function withdrawAllAskedBy(change: Change, agentId: string, reason: string): Promise<void> {
  const writes = await change.db
    .selectFrom('writes')
    .selectAll()
    .where('state', 'in', WAITING_STATES)
    .where('proposed_by', '=', agentId)
    .execute();
  for (const write of writes) {
    await settleWrite(change, write, { state: 'withdrawn', reason });
    if (write.state === 'held' && write.batch_id) await refreshBatch(change, write.batch_id);
  }
  const items = await change.db
    .selectFrom('inbox_items')
    .select(['id', 'kind'])
    .where('state', '=', 'waiting')
    .where('requested_by', '=', agentId)
    .execute();
  for (const { id, kind } of items) {
    if (kind === 'question') await settleQuestion(change, await readQuestion(change, id), 'withdrawn');
    if (kind === 'handover') await withdrawHandover(change, await readHandover(change, id), reason);
  }
}

/** Nobody should decide for an agent that can no longer act, and its cases need someone else. */
const followRetirement: Reaction = {
  to: ['access.changed'],
  async react(change, record) {
    const why = await whyRetired(change, record);
    if (!why) return;
    const agent = (await actorsOf(change.db, [record.target.id]))(record.target.id);
    await withdrawAllAskedBy(change, agent.id, why);

    const cases = await change.db
      .selectFrom('cases')
      .select(['id', 'title', 'owner_id'])
      .where('agent_id', '=', agent.id)
      .where('state', 'in', ACTIVE_STATES)
      .execute();
    for (const { id, title, owner_id } of cases) {
      await notify(change, {
        to: [owner_id],
        otherwise: 'engineer',
        about: id,
        title: `${agent.name} was retired, and no agent works on: ${title}`,
        text: 'What it had asked for is withdrawn. Assign another agent, or finish the case yourself.',
        tone: 'warn',
        case_id: id,
        link: { path: `/cases/${id}`, label: `Open ${id}` },
      });
    }
  },
};

const followReplacement: Reaction = {
  to: ['case.assigned', 'case.closed', 'case.cancelled'],
  async react(change, { kind, target, lineage }) {
    if (kind !== 'case.assigned' || lineage.agent_id) await settleNotices(change, target.id);
  },
};

export const retirementReactions = [followRetirement, followReplacement];
