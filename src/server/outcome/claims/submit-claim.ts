import { checkKey, checkViolations } from '#core/claims/named-check.ts';
import type { Findings, Statement } from '#core/claims/statement.ts';
import type { EvidenceItem } from '#core/claims/weigh.ts';
import { duplicates, fieldOf } from '#core/contract-rules/shared/rule-checks.ts';
import { hashJson } from '#core/json/hash.ts';
import { compareTimes } from '#core/time/compare-times.ts';
import type { ClaimMutation, NewClaim } from '#generated/api.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, Problem, refuseInvalid } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { findWorkableCase, recordOnCase, typeOfCase, type CaseRow } from '#server/work/index.ts';
import { passes, standingEvidence } from './evidence.ts';
import { governedWrites, isWriteId } from './governed-writes.ts';
import { refusalOf } from './named-checks.ts';
import { readClaim } from './queries.ts';
import { findingsOf, statementOf } from './statement.ts';
import type { ClaimRow } from './tables.ts';
import { latestClaimRow } from './verdicts.ts';

const MOST_DECLARED = 500;

/** A change, once declared, stays declared. None is later than now, or no evidence could come after it. */
function declaredChanges(
  { mutations = [] }: NewClaim,
  earlier: ClaimMutation[],
  now: string,
): ClaimMutation[] {
  refuseInvalid(duplicates(...fieldOf(mutations, 'id', '/mutations')), 422, 'duplicate_id');
  const declared = new Map(earlier.map((mutation) => [mutation.id, mutation]));
  for (const [index, mutation] of mutations.entries()) {
    if (isWriteId(mutation.id)) continue;
    const first = declared.get(mutation.id) ?? mutation;
    if (first.kind !== mutation.kind || first.target !== mutation.target) {
      badField(`/mutations/${index}/id`, 'id_taken', `names a change to ${first.target} in an earlier claim`);
    }
    const at = compareTimes(mutation.at, first.at) > 0 ? mutation.at : first.at;
    declared.set(mutation.id, { ...mutation, at: compareTimes(at, now) > 0 ? now : at, governed: false });
  }
  if (declared.size > MOST_DECLARED)
    badField(
      '/mutations',
      'too_many',
      `would bring the case past the limit of ${MOST_DECLARED} declared changes`,
    );
  return [...declared.values()];
}

/** The new checks, and every earlier one that failed: it is made again until it passes or is set aside. */
async function checksToMake(
  change: Change,
  onCase: CaseRow,
  { checks = [] }: NewClaim,
  earlier: Statement['checks'],
): Promise<Statement['checks']> {
  for (const [index, check] of checks.entries()) {
    const refusal = await refusalOf(change, onCase, check, change.actor.id);
    if (refusal !== undefined)
      throw new Problem(403, 'check_refused', `/checks/${index} is refused. ${refusal}`);
  }
  const standing = await standingEvidence(change.db, onCase.id);
  const failed = earlier.filter(({ check }) => {
    const last = standing.get(checkKey(check));
    return last && !passes(last);
  });
  const all = [...failed, ...checks.map((check) => ({ check, named_by: change.actor.id }))];
  return [...new Map(all.map((named) => [checkKey(named.check), named])).values()];
}

function ownWord({ actor }: Change, { evidence = [] }: NewClaim, claimId: string): EvidenceItem[] {
  return evidence.map(({ verifier, ...piece }, index) => ({
    ...piece,
    id: `${claimId}.${index + 1}`,
    source: 'claimant',
    by: asActor(actor),
  }));
}

async function supersede({ db }: Change, earlier: ClaimRow, id: string): Promise<void> {
  const state = findingsOf(earlier).verdict?.state ?? 'unverified';
  await updateRow(db, 'claims', earlier.id, {
    state,
    superseded_by: id,
    row_version: earlier.row_version + 1,
  });
}

export const submitClaim = command('submitClaim', async (change, { params, body }) => {
  const { db, actor, now } = change;
  const onCase = await findWorkableCase(change, params.id);
  const earlier = await latestClaimRow(db, onCase.id);
  const inherited = earlier ? statementOf(earlier) : { declared: [], checks: [] };

  const declared = declaredChanges(body, inherited.declared, now);
  const mutations = [
    ...(await governedWrites(db, onCase.id, now)).map(({ mutation }) => mutation),
    ...declared,
  ];
  refuseInvalid(checkViolations(body.checks ?? [], mutations), 422, 'invalid_check');

  const id = await change.nextId('CL');
  const { claimed_outcome, task = { id: onCase.id, description: onCase.title } } = body;
  const { claim_policy, needs_checks_by_others } = await typeOfCase(db, onCase.id);
  const statement: Statement = {
    task,
    claimed_outcome,
    declared,
    policy: claim_policy,
    ...(needs_checks_by_others && { needs_checks_by_others }),
    own_word: ownWord(change, body, id),
    checks: await checksToMake(change, onCase, body, inherited.checks),
  };
  const { seq_no } = await recordOnCase(change, onCase, {
    kind: 'claim.submitted',
    target: { type: 'claim', id },
    action: 'submit',
    lineage: { agent_id: actor.id, ...(earlier && { supersedes: earlier.id }) },
    counts: { mutations: mutations.length, checks: statement.checks.length },
    hashes: { statement: hashJson(statement) },
    card: { kind: 'claim', payload: { claim_id: id, claimed_outcome } },
    event: { kind: 'case.updated', claim_id: id },
  });
  if (earlier) await supersede(change, earlier, id);
  const findings: Findings = { verdict: null, mutations, evidence: [], remarks: [] };
  await insertRows(db, 'claims', {
    id,
    seq_no,
    row_version: 1,
    case_id: onCase.id,
    claimant_id: actor.id,
    submitted_at: now,
    state: 'checking',
    statement: JSON.stringify(statement),
    findings: JSON.stringify(findings),
  });
  return readClaim(change, id);
});
