import { ACTIVE_STATES } from '#core/cases/case-rules.ts';
import { onRetirement } from '#server/people/index.ts';
import { actorOf } from '#server/platform/auth/principals.ts';
import type { Reaction } from '#server/platform/context.ts';
import { notify, settleNotices } from '../inbox/notices.ts';

/** The cases of an agent that can no longer act need someone else. */
const followRetirement = onRetirement(async (change, agentId) => {
  const agent = await actorOf(change.db, agentId);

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
});

const followReplacement: Reaction = {
  to: ['case.assigned', 'case.closed', 'case.cancelled'],
  async react(change, { kind, target, lineage }) {
    if (kind !== 'case.assigned' || lineage.agent_id) await settleNotices(change, target.id);
  },
};

export const retirementReactions = [followRetirement, followReplacement];
