import { describe, expect, it } from 'vitest';
import { checkContract, CONTRACT_NAMES } from './check.ts';
import { readFixture } from './fixtures.ts';
import { CONTRACT_SCHEMAS } from './schemas.ts';

/** A contract's valid fixture with one value set, or removed when it is undefined. */
function edited(contract, pointer, value) {
  const document = readFixture(contract, 'valid');
  const path = pointer.split('/').slice(1);
  const key = path.pop();
  path.reduce((parent, step) => parent[step], document)[key] = value;
  return JSON.parse(JSON.stringify(document));
}

/** The place that is edited, its new value, the rule that breaks, and where, if that is another place. */
const BREAKS = {
  'ledger-record': [['/seq_no', 1, 'chain_start', '/prev_hash']],
  'message-envelope': [['/payload/text', 'é'.repeat(8200), 'payload_size', '/payload']],
  'module-manifest': [
    ['/stages/1/key', 'intake', 'duplicate_id'],
    ['/case_types/0/entry_stage', 'triage', 'dangling_reference'],
    ['/stages/0/next/0', 'triage', 'dangling_reference'],
    ['/stages/0/agent', 'nobody', 'dangling_reference'],
    ['/stages/1/gates/0', 'sign_off', 'dangling_reference'],
    ['/stages/1/produces/0', 'memo', 'dangling_reference'],
    ['/agents/0/delegates_to/0', 'nobody', 'dangling_reference'],
    ['/gates/0/papers/0', 'memo', 'dangling_reference'],
    ['/stages/3/next', ['fix'], 'dead_end'],
    ['/stages/1/consumes/0', 'experience', 'paper_not_ready'],
    ['/gates/0/papers/0', 'experience', 'paper_not_ready', '/stages/1/gates/0'],
    ['/agents/0/delegates_to', [], 'unreachable', '/agents/1'],
    ['/stages/1/gates', [], 'unreachable', '/gates/0'],
    ['/stages/4/produces', [], 'unreachable', '/papers/2'],
  ],
  'eval-set': [
    ['/grader', undefined, 'missing_detail'],
    ['/grader/sees/0', 'reasoning', 'enum'],
    ['/cases/0/rubric/unknown_when', undefined, 'required'],
    ['/cases/0/input/hint', { premium: '410.00', route: 'data_fix' }, 'oracle_leak'],
    ['/cases/0/input/hint', 'Names the duplicate flood cover as the cause.', 'oracle_leak'],
    ['/cases/0/tolerances/0/path', '/total', 'dangling_reference'],
    ['/cases/0/checks/0/expression', 'answer.premium == 1', 'invalid_expression'],
    ['/cases/1', { id: 'empty', input: {}, oracle: {} }, 'nothing_checked'],
    ['/cases/1/lineage', undefined, 'lineage_pair'],
    ['/cases/1/lineage/after', '4be19c7d', 'lineage_pair'],
  ],
  'skill-manifest': [
    ['/assertions/0/expression', 'size(results.flood.rows ==', 'invalid_expression'],
    ['/assertions/0/expression', 'size(results.flod.rows) == 1', 'invalid_expression'],
    ['/assertions/0/expression', 'size(results.flood.rows)', 'invalid_expression'],
    ['/operations/0/arguments/where/policy_no/$cel', 'results.flood.rows', 'invalid_expression'],
    ['/operations/0/arguments/where/policy_no/$cel', 7, 'invalid_expression'],
    ['/coverage/premium', ['adds_up'], 'dangling_reference', '/coverage/premium/0'],
  ],
  'runtime-state': [['/pending', [], 'waiting_for_nothing', '/status']],
  'route-packet': [['/alternatives/0/route', 'development', 'duplicate_id']],
  'execution-obligations': [
    ['/completion/state', 'complete', 'complete_with_pending_work'],
    ['/assertions/0/id', 'apply', 'duplicate_id'],
    ['/effects/0/step', 'tidy', 'dangling_reference'],
    ['/steps/0/after', ['apply'], 'circular_steps'],
    ['/steps/0/after', ['apply'], 'step_out_of_order', '/steps/0/state'],
    ['/assertions/0/state', 'done', 'missing_detail', '/assertions/0/evidence'],
    ['/restorations/0/state', 'done', 'missing_detail', '/restorations/0/write_id'],
    ['/external_work/0/state', 'waived', 'missing_detail', '/external_work/0/note'],
  ],
  product: [
    ['/effective_from', '2026-02-30', 'real_day'],
    ['/covers/2/base_premium', '5.00', 'cover_pricing', '/covers/2'],
    ['/templates/0/covers', ['FLOOD'], 'mandatory_cover'],
    ['/worked_examples/0/factors/FLOOD_ZONE', 'medium', 'dangling_reference'],
  ],
  'configuration-change': [['/templates/1/leaves/1/path', '/covers/FLOOD', 'overlapping_leaves']],
  'configuration-input': [['/specification/templates/0/leaves/0/to', '250.00', 'no_change']],
  'configuration-summary': [['/covers/1/note', undefined, 'missing_detail']],
  'normalised-arrival': [
    ['/reporter', 'dana@example.com', 'personal_identifier'],
    ['/intake/outcome', 'refused', 'missing_detail', '/intake/reason'],
  ],
  'solution-packet': [
    ['/mechanism/verdict', 'refuted', 'refuted_mechanism'],
    ['/steps', [], 'steps_match_kind'],
  ],
  'experience-entry': [
    ['/symptom/normalised', 'something else', 'symptom_hash', '/symptom/hash'],
    ['/notes', [{ account: 31926819 }], 'personal_identifier', '/notes/0/account'],
    ['/dana@example.com', true, 'personal_identifier'],
  ],
  brief: [['/port_plan/0/lineage', 'release-3', 'untested_lineage']],
  'handover-packet': [
    ['/request/to_module', 'support', 'same_module'],
    ['/request/inherits/grants/0/effect', 'write', 'const'],
    ['/response/at', '2026-03-04T11:00:01Z', 'accepted_after_expiry'],
    ['/response', undefined, 'completion_without_acceptance', '/completion'],
    ['/completion/done_means/0/met', false, 'done_means_unmet', '/completion/result'],
  ],
};

describe.each(Object.entries(BREAKS))('%s', (contract, breaks) => {
  for (const [place, value, rule, pointer = place] of breaks) {
    it(`breaks ${rule} when ${place} is edited`, () => {
      expect(checkContract(contract, edited(contract, place, value))).toContainEqual(
        expect.objectContaining({ rule, pointer }),
      );
    });
  }
});

it.each([
  ['normalised-arrival', '/origin_key', '<20260302.5521@mail.example.com>'],
  ['configuration-change', '/templates/1/leaves/1/path', '/covers/FLOOD/excess_waiver'],
  [
    'skill-manifest',
    '/assertions/0/expression',
    'results.flood.rows.all(r, r.policy_no == inputs.policy_no)',
  ],
  ['completion-claim', '/task/ticket', 'A task may have further fields.'],
])('%s accepts an edit of %s', (contract, place, value) => {
  expect(checkContract(contract, edited(contract, place, value))).toEqual([]);
});

it('a module manifest offers only contracts that exist', () => {
  const offered = CONTRACT_SCHEMAS.get('module-manifest').$defs.paper_kind.properties.contract.enum;
  expect(offered.filter((name) => !CONTRACT_NAMES.includes(name))).toEqual([]);
});
