import type { CheckType, Claim, ClaimEvidence, ClaimRemark, PlainChecks } from '#generated/api.ts';
import { countOf } from '../text/words.ts';
import { chooserOf } from './chosen-by.ts';

const CHECKED: Record<CheckType, string> = {
  state_readback: 'The records were read back separately, and hold what they should',
  test_run: 'Tests were run separately, and passed',
  endpoint_health: 'The service was tried separately, and answered as it should',
};

const FAILED: Record<CheckType, string> = {
  state_readback: 'The records were read back separately, and do not hold what they should',
  test_run: 'Tests were run separately, and failed',
  endpoint_health: 'The service was tried separately, and did not answer as it should',
};

const NOT_CHECKED: Record<CheckType, string> = {
  state_readback: 'The records were not read back separately.',
  test_run: 'No tests were run separately.',
  endpoint_health: 'The service was not tried separately.',
};

const REMARKS: Partial<Record<ClaimRemark['code'], string>> = {
  reverted: 'A change was undone afterwards.',
  later_write: 'More was changed after the work was reported as done.',
  overwritten: 'Something that was changed has been changed again since.',
  unsettled: 'We do not yet know whether one change went through.',
  not_checked: 'At least one check could not be made.',
  agent_chosen: 'Whoever did the work also chose some of what to check.',
  set_aside: 'We set the result of one or more checks aside.',
};

type Findings = Pick<Claim, 'state' | 'mutations' | 'evidence' | 'remarks' | 'policy'>;

function byType(evidence: ClaimEvidence[], words: Record<CheckType, string>): string[] {
  return [...new Set(evidence.map(({ check_type }) => check_type))].map(
    (type) =>
      `${words[type]} (${countOf(evidence.filter(({ check_type }) => check_type === type).length, 'check')}).`,
  );
}

/**
 * A claim's evidence in a customer's words. It names no system, table or person. A check that passed before
 * `reopenedAt` says nothing of the work since, and is left out.
 */
export function plainChecks(claim: Findings | undefined, reopenedAt?: string): PlainChecks {
  const counting = claim?.evidence.filter(({ counts }) => counts) ?? [];
  const made = counting.filter(
    ({ passes, at }) => !passes || !reopenedAt || Date.parse(at) > Date.parse(reopenedAt),
  );
  const failed = byType(
    made.filter(({ passes }) => !passes),
    FAILED,
  );
  const uncovered =
    claim?.mutations.filter(({ id }) => !made.some(({ covers }) => covers.includes(id))) ?? [];
  const gaps = [
    made.length === 0 &&
      (counting.length > 0
        ? 'Nobody has checked the result since the work was reopened.'
        : 'Nobody has checked the result but those who did the work.'),
    uncovered.length > 0 &&
      `${countOf(uncovered.length, 'change')} of ${claim?.mutations.length} had no separate check.`,
    ...(claim?.policy.requires ?? []).map(
      (type) => !made.some(({ check_type }) => check_type === type) && NOT_CHECKED[type],
    ),
  ].filter((gap) => typeof gap === 'string');
  const remarks = (claim?.remarks ?? []).flatMap(({ code }) => REMARKS[code] ?? []);
  const verified = claim?.state === 'verified' && gaps.length === 0;
  return {
    verified,
    ...(verified && { chosen_by: chooserOf('verified', made) }),
    checked: byType(
      made.filter(({ passes }) => passes),
      CHECKED,
    ),
    ...(failed.length > 0 && { failed }),
    not_checked: [
      ...new Set([...gaps, ...remarks]),
      'Whether this is what you needed. Only you can say that.',
    ],
  };
}
