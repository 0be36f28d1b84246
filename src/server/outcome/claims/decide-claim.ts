import { setTimeout } from 'node:timers/promises';
import { checkKey } from '#core/claims/named-check.ts';
import type { Findings } from '#core/claims/statement.ts';
import { weighClaim, type EvidenceItem } from '#core/claims/weigh.ts';
import { hashJson } from '#core/json/hash.ts';
import type { ClaimRemark } from '#generated/api.ts';
import { readerFor, SYSTEM, type Change, type Services } from '#server/platform/context.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { transact } from '#server/platform/transact.ts';
import { findCase, recordOnCase, type CaseRow } from '#server/work/index.ts';
import { recordEvidence, standingEvidence, type Observation } from './evidence.ts';
import { governedWrites, type GovernedWrite } from './governed-writes.ts';
import { makeNamedCheck, type CheckNotMade } from './named-checks.ts';
import { findClaim } from './queries.ts';
import { readBack, readBackKey } from './read-back.ts';
import { findingsOf, statementOf } from './statement.ts';
import type { ClaimRow } from './tables.ts';

interface Inspection {
  writes: GovernedWrite[];
  results: (Observation | CheckNotMade)[];
}

/** Evidence must be strictly later than what it covers, and the clock counts whole milliseconds. */
const CLOCK_TICK_MS = 2;

async function inspect(services: Services, claim: ClaimRow, onCase: CaseRow): Promise<Inspection> {
  await setTimeout(CLOCK_TICK_MS);
  const reader = readerFor(services);
  const writes = await governedWrites(reader.db, onCase.id, claim.submitted_at);
  const standing = await standingEvidence(reader.db, onCase.id);
  const checks = statementOf(claim).checks.filter(({ check }) => !standing.get(checkKey(check))?.set_aside);
  const results = await Promise.all(
    checks.map((named) => makeNamedCheck(reader, onCase, named, statementOf(claim).declared)),
  );
  // One at a time, since a case may have hundreds of writes to one database.
  const landed = writes.filter(({ stands }) => stands);
  for (const [index, write] of landed.entries())
    results.push(await readBack(reader, write, landed.slice(index + 1)));
  return { writes, results };
}

async function evidenceFor(
  { db }: Change,
  claim: ClaimRow,
  writes: GovernedWrite[],
): Promise<EvidenceItem[]> {
  const { checks, own_word } = statementOf(claim);
  const keys = new Set([
    ...writes.filter(({ stands }) => stands).map(({ mutation }) => readBackKey(mutation.id)),
    ...checks.map(({ check }) => checkKey(check)),
  ]);
  const standing = [...(await standingEvidence(db, claim.case_id))];
  // What the server itself observed comes through a connector. All the rest was posted.
  const relevant = standing.filter(([key, { connector }]) => keys.has(key) || !connector);
  return [...own_word, ...relevant.map(([, item]) => item)];
}

async function decide(
  change: Change,
  claim: ClaimRow,
  onCase: CaseRow,
  { writes, results }: Inspection,
): Promise<void> {
  const misses: ClaimRemark[] = [];
  for (const result of results) {
    if ('missed' in result) misses.push({ code: 'not_checked', message: result.missed });
    else {
      misses.push(...(result.misses ?? []).map((message) => ({ code: 'not_covered' as const, message })));
      await recordEvidence(change, onCase, result);
    }
  }
  const statement = statementOf(claim);
  const mutations = [...writes.map(({ mutation }) => mutation), ...statement.declared];
  const { verdict, evidence, remarks } = weighClaim(
    mutations,
    await evidenceFor(change, claim, writes),
    statement.policy,
    change.now,
    statement.needs_checks_by_others,
  );
  const findings: Findings = {
    verdict,
    mutations,
    evidence,
    remarks: [...writes.flatMap((write) => write.remarks), ...misses, ...remarks],
  };

  const { id, claimant_id, row_version } = claim;
  const { state, reason } = verdict;
  const previous = findingsOf(claim).verdict?.state;
  await updateRow(change.db, 'claims', id, {
    state,
    row_version: row_version + 1,
    findings: JSON.stringify(findings),
  });
  await recordOnCase(change, onCase, {
    kind: 'claim.decided',
    target: { type: 'claim', id },
    action: { requested: previous ? 'check_again' : 'check', actual: state },
    lineage: { agent_id: claimant_id, ...(previous && { previous_verdict: previous }) },
    counts: { mutations: mutations.length, evidence: evidence.length, unmet: verdict.unmet.length },
    hashes: { findings: hashJson(findings) },
    event: { kind: 'claim.decided', claim_id: id },
    ...(previous &&
      previous !== state && {
        card: { kind: 'verdict', payload: { claim_id: id, state, previous, reason } },
      }),
  });
}

/** Looks at the target systems outside any transaction, then decides, unless something has changed meanwhile. */
export async function checkClaim(services: Services, claim: ClaimRow): Promise<void> {
  const onCase = await findCase(services.store.db, claim.case_id);
  const inspection = await inspect(services, claim, onCase);
  await transact(services, SYSTEM, async (change) => {
    const { row_version } = await findClaim(change.db, claim.id);
    if (row_version === claim.row_version) await decide(change, claim, onCase, inspection);
  });
}
