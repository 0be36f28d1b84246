import { can, scopeOf } from '#core/access/can.ts';
import { chooserOf } from '#core/claims/chosen-by.ts';
import { asV01Evidence } from '#core/claims/weigh.ts';
import type { Claim, ClaimEvidence } from '#generated/api.ts';
import { findConnectorRow, masksOf } from '#server/change/index.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { conflict, notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCase } from '#server/work/index.ts';
import { findingsOf, statementOf } from './statement.ts';
import type { ClaimRow } from './tables.ts';
import { latestClaimRow, verdictOfCase } from './verdicts.ts';

export async function findClaim(db: Database, id: string): Promise<ClaimRow> {
  return (
    (await db.selectFrom('claims').selectAll().where('id', '=', id).executeTakeFirst()) ??
    notFound('claim', id)
  );
}

export async function findGoverningClaim(db: Database, id: string): Promise<ClaimRow> {
  const row = await findClaim(db, id);
  if (row.superseded_by) conflict('claim_superseded', `${id} was replaced by ${row.superseded_by}.`);
  return row;
}

/** Another agent's claim must not be a window onto a connector that is out of reach, or onto a masked column. */
async function asVisibleTo(
  reader: Reader,
  caseId: string,
  evidence: ClaimEvidence[],
): Promise<ClaimEvidence[]> {
  const { db, actor, services } = reader;
  if (!scopeOf(actor).agent_id) return evidence;
  const withheld = await services.lookups.withheldOnCases(reader, [caseId]);
  const isVisible = async ({
    connector: connector_id,
    source,
    covers,
    at,
  }: ClaimEvidence): Promise<boolean> => {
    if (!connector_id) return true;
    const { since, classes } = masksOf(await findConnectorRow(db, connector_id));
    const unmasked = since !== null && at <= since ? classes : [];
    return (
      can(actor, 'see_rows', { connector_id, unmasked }) &&
      !(source === 'read_back' && covers.some((id) => withheld.has(id)))
    );
  };
  return Promise.all(
    evidence.map(async (piece) =>
      (await isVisible(piece))
        ? piece
        : { ...piece, expected: null, observed_value: null, withheld: true as const },
    ),
  );
}

async function presentClaim(reader: Reader, row: ClaimRow): Promise<Claim> {
  const { id, row_version, case_id, submitted_at, state, superseded_by } = row;
  const { claimed_outcome, policy } = statementOf(row);
  const findings = findingsOf(row);
  const actor = await actorsOf(reader.db, [row.claimant_id]);
  return {
    id,
    row_version,
    case_id,
    submitted_at,
    state,
    superseded_by,
    claimed_outcome,
    policy,
    ...findings,
    claimant: actor(row.claimant_id),
    chosen_by: chooserOf(state, findings.evidence),
    evidence: await asVisibleTo(reader, case_id, findings.evidence),
  };
}

export async function readClaim(reader: Reader, id: string): Promise<Claim> {
  return presentClaim(reader, await findClaim(reader.db, id));
}

export async function latestClaim(reader: Reader, caseId: string): Promise<Claim | undefined> {
  const row = await latestClaimRow(reader.db, caseId);
  return row && presentClaim(reader, row);
}

export const getClaim = query('getClaim', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readClaim(reader, id),
    isPending: ({ state }) => state === 'checking',
    wakeOn: (event) => event.claim_id !== undefined,
  }),
);

export const listClaims = query('listClaims', async (reader, { params, query: page }) => {
  await findCase(reader.db, params.id);
  const select = reader.db.selectFrom('claims').selectAll().where('case_id', '=', params.id);
  const { items, next } = await newestFirst(select, 'seq_no', page);
  return { items: await Promise.all(items.map((row) => presentClaim(reader, row))), next };
});

export const getCaseVerdict = query('getCaseVerdict', ({ db }, { params }) => verdictOfCase(db, params.id));

export const exportClaim = query('exportClaim', async ({ db }, { params: { id } }) => {
  const row = await findClaim(db, id);
  const { task, claimed_outcome, policy } = statementOf(row);
  const { verdict, mutations, evidence } = findingsOf(row);
  if (!verdict || row.state === 'checking')
    return conflict('claim_undecided', `${id} has no verdict to export.`);
  return {
    spec_version: '0.1' as const,
    task,
    claimed_outcome,
    mutations: mutations.map(({ governed, title, ...mutation }) => mutation),
    evidence: evidence
      .filter(
        ({ why_not }) =>
          !why_not.some(({ code }) => ['set_aside', 'could_not_fail', 'agent_chosen'].includes(code)),
      )
      .map(asV01Evidence),
    policy,
    verdict,
  };
});
