import { ANY_AGENT } from '#server/platform/auth/access.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { requireCurrent } from '#server/platform/problem.ts';
import { decisionAmong, type InboxDecider } from '#server/work/index.ts';
import { getEntry, getTree, listEntries } from './entries.ts';
import { proposeExperienceOfClosedCase } from './experience.ts';
import { findProposal, getProposal, listProposals, readProposal } from './proposals.ts';
import { propose } from './propose.ts';
import { decideProposal, requireAuthor, requireOpen, settleProposal } from './settle.ts';
import { migrations } from './tables.ts';

const open = command('proposeKnowledge', (change, { body }) => propose(change, body));

const decide = command('decideKnowledgeProposal', (change, { params, body }) =>
  decideProposal(change, params.id, body),
);

const withdraw = command('withdrawKnowledgeProposal', async (change, { params: { id }, body }) => {
  const proposal = await findProposal(change.db, id);
  requireAuthor(change, proposal);
  requireOpen(proposal);
  requireCurrent(proposal, body);
  await settleProposal(change, proposal, 'withdraw', { state: 'withdrawn' });
  return readProposal(change.db, id);
});

const decideFromInbox: InboxDecider = (change, id, { decision, ...shown }) =>
  decideProposal(change, id, {
    ...shown,
    decision: decisionAmong(['approve', 'reject', 'request_changes'], decision, 'a knowledge proposal'),
  });

export const feature: Feature = {
  migrations,
  agentAccess: { '/knowledge/entries/{id}': ANY_AGENT, '/knowledge/proposals/{id}': ANY_AGENT },
  handlers: [getTree, listEntries, getEntry, listProposals, getProposal, open, decide, withdraw],
  inboxDeciders: { knowledge: decideFromInbox },
  reactions: [proposeExperienceOfClosedCase],
};
