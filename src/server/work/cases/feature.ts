import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { requireCurrent } from '#server/platform/problem.ts';
import { caseAccess } from './access.ts';
import { actOnCase } from './act-on-case.ts';
import { leaveRemovedTeam } from './assignees.ts';
import { listCards } from './cards.ts';
import { keepErasedCaseEnded } from './erased.ts';
import { openCase } from './open-case.ts';
import { findCase, getCase, listCases, readCase } from './queries.ts';
import { retirementReactions } from './retired-agents.ts';
import { migrations } from './tables.ts';

const open = command('openCase', async (change, { body }) => {
  const { id } = await openCase(change, body);
  return readCase(change.db, id);
});

const act = command('actOnCase', async (change, { params, body }) => {
  const row = await findCase(change.db, params.id);
  requireCurrent(row, body);
  await actOnCase(change, row, body);
  return readCase(change.db, row.id);
});

export const feature: Feature = {
  migrations,
  agentAccess: { '/cases/{id}': caseAccess },
  handlers: [listCases, getCase, listCards, open, act],
  vetoes: [keepErasedCaseEnded],
  reactions: [...retirementReactions, leaveRemovedTeam],
};
