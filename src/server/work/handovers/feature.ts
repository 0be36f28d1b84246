import { isUnderWay } from '#core/cases/handover-rules.ts';
import type { CaseLink } from '#generated/api.ts';
import type { AgentAccess, Change } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { conflict, requireCurrent } from '#server/platform/problem.ts';
import { isOnCase, requireOnCase } from '../cases/access.ts';
import { findWorkableCase } from '../cases/queries.ts';
import type { CaseRow } from '../cases/tables.ts';
import { refuseUnknownReferences } from '../journeys/references.ts';
import { answerHandover } from './answer.ts';
import {
  completeHandover,
  expireUnansweredHandovers,
  keepOpenWhileHandedOver,
  settleHandoversOfEndedCase,
  withdrawHandover,
  withdrawHandoversOfRetiredAgent,
} from './endings.ts';
import { keepPacketsWhole } from './packet-paper.ts';
import { getHandover, readHandover } from './queries.ts';
import { holdClosingToReports, requireSoundReports, tellOfRefutedReport } from './refuted-reports.ts';
import { requestHandover } from './request.ts';
import { restoreHandoversOfReopenedCase } from './restore.ts';
import { migrations } from './tables.ts';

/** Of the agents, only those on a case speak for it. */
async function requireOwnSide(change: Change, { id }: Pick<CaseLink, 'id'>): Promise<CaseRow> {
  await requireOnCase(change, id);
  return findWorkableCase(change, id);
}

const eitherSide: AgentAccess = async (reader, id) => {
  const { case: from, sub_case } = await readHandover(reader, id);
  if (!sub_case || !(await isOnCase(reader, sub_case.id))) await requireOnCase(reader, from.id);
};

const request = command('requestHandover', async (change, { params, body }) => {
  const from = await requireOwnSide(change, params);
  return readHandover(change, await requestHandover(change, from, body));
});

const complete = command('completeHandover', async (change, { params, body: { row_version, ...report } }) => {
  const handover = await readHandover(change, params.id);
  const { id, state, sub_case } = handover;
  if (state !== 'accepted' || !sub_case)
    conflict('wrong_state', `${id} is ${state}, so no work is owed on it.`);
  await requireOwnSide(change, sub_case);
  requireCurrent(handover, { row_version });
  if (report.result === 'done') {
    if (handover.sub_case_claim === 'refuted')
      conflict('verdict_blocks', `You cannot report ${id} as done: the claim of ${sub_case.id} is refuted.`);
    await requireSoundReports(change, sub_case.id);
  }
  const writes = (report.changes ?? []).flatMap(({ write_ids = [] }, index) =>
    write_ids.map((write, place) => ({
      id: write,
      pointer: `/changes/${index}/write_ids/${place}`,
      kinds: ['write'] as const,
    })),
  );
  await refuseUnknownReferences(change, sub_case.id, writes);
  await completeHandover(change, handover, report);
  return readHandover(change, id);
});

const withdraw = command('withdrawHandover', async (change, { params, body }) => {
  const handover = await readHandover(change, params.id);
  if (!isUnderWay(handover.state)) conflict('wrong_state', `${handover.id} is already ${handover.state}.`);
  await requireOwnSide(change, handover.case);
  requireCurrent(handover, body);
  await withdrawHandover(change, handover, body.reason.trim());
  return readHandover(change, handover.id);
});

export const feature: Feature = {
  migrations,
  agentAccess: { '/handovers/{id}': eitherSide },
  handlers: [getHandover, request, complete, withdraw],
  inboxDeciders: { handover: answerHandover },
  vetoes: [holdClosingToReports, keepOpenWhileHandedOver, keepPacketsWhole],
  reactions: [
    settleHandoversOfEndedCase,
    restoreHandoversOfReopenedCase,
    withdrawHandoversOfRetiredAgent,
    tellOfRefutedReport,
  ],
  jobs: [expireUnansweredHandovers],
};
