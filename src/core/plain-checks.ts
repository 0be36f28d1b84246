import type { CheckType, Claim, ClaimRemark, PlainChecks } from '../generated/api.ts';
import { countOf } from './words.ts';

const CHECKED: Record<CheckType, string> = {
  state_readback: 'The records were read back separately, and hold what they should',
  test_run: 'Tests were run separately, and passed',
  endpoint_health: 'The service was tried separately, and answered as it should',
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

/** A claim's evidence in a customer's words. It names no system, table or person. */
export function plainChecks(claim: Findings | undefined): PlainChecks {
  const passed = claim?.evidence.filter(({ counts, passes }) => counts && passes) ?? [];
  const types = [...new Set(passed.map(({ check_type }) => check_type))];
  const uncovered =
    claim?.mutations.filter(({ id }) => !passed.some(({ covers }) => covers.includes(id))) ?? [];
  const gaps = [
    passed.length === 0 && 'Nobody has checked the result but those who did the work.',
    uncovered.length > 0 &&
      `${countOf(uncovered.length, 'change')} of ${claim?.mutations.length} had no separate check.`,
    ...(claim?.policy.requires ?? []).map((type) => !types.includes(type) && NOT_CHECKED[type]),
    ...(claim?.remarks ?? []).map(({ code }) => REMARKS[code]),
    'Whether this is what you needed. Only you can say that.',
  ];
  return {
    verified: claim?.state === 'verified',
    checked: types.map(
      (type) =>
        `${CHECKED[type]} (${countOf(passed.filter(({ check_type }) => check_type === type).length, 'check')}).`,
    ),
    not_checked: [...new Set(gaps)].filter((gap) => typeof gap === 'string'),
  };
}
