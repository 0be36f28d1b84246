import type { AgentProfile, EvalSet, SkillManifest } from '#generated/api.ts';

export const COVER_CHECK: SkillManifest = {
  key: 'check-covers',
  title: 'Check the covers of a policy',
  description: 'Shows that a policy exists, is active, and has an excess on every cover.',
  inputs: [{ name: 'number', type: 'string', description: 'The policy number.', example: 'HM-1001' }],
  operations: [
    {
      id: 'policy',
      connector: 'policy-db',
      operation: 'read',
      effect: 'read',
      arguments: {
        table: 'policies',
        columns: ['id', 'number', 'product', 'status'],
        where: { number: { $cel: 'inputs.number' } },
      },
    },
    {
      id: 'covers',
      connector: 'policy-db',
      operation: 'read',
      effect: 'read',
      arguments: { table: 'covers', where: { policy_id: { $cel: 'results.policy.rows.map(row, row.id)' } } },
    },
  ],
  assertions: [
    {
      id: 'active',
      description: 'The policy exists and is active.',
      expression: "results.policy.rows.exists_one(row, row.status == 'active')",
    },
    {
      id: 'has_excess',
      description: 'Every cover has an excess.',
      expression: 'results.covers.rows.all(row, double(row.excess) > 0.0)',
    },
  ],
  coverage: { 'policies/status': ['active'], 'covers/excess': ['has_excess'], 'covers/sum_insured': [] },
};

export const COVER_CHECK_CASES: EvalSet = {
  schema_version: 1,
  key: 'check-covers-basics',
  title: 'Cover check: known and unknown policies',
  subject: { kind: 'skill_manifest', key: COVER_CHECK.key },
  cases: [
    {
      id: 'sound-policy',
      title: 'A sound home policy passes',
      input: { number: 'HM-1001' },
      oracle: { passed: true },
    },
    {
      id: 'unknown-policy',
      title: 'An unknown number does not pass',
      input: { number: 'HM-9999' },
      oracle: { passed: false, assertions: { active: false } },
    },
  ],
};

export const TRIAGE: AgentProfile = {
  schema_version: 1,
  key: 'support-triage',
  title: 'Support triage',
  description: 'Sorts a new Support request before anyone works on it.',
  instructions: [
    'You sort the requests that brokers send to Harbourline Mutual. You change nothing.',
    'When the task mentions "HM-", run check-covers.',
    'When the task mentions "error" or "crash", set route to "development".',
    'When the task mentions "premium" or "excess", set route to "data_fix".',
    'Otherwise, set route to "question".',
  ],
  model: { temperature: 0 },
  skills: [{ key: COVER_CHECK.key }],
  max_turns: 6,
};

export const TRIAGE_CASES: EvalSet = {
  schema_version: 1,
  key: 'support-triage-routes',
  title: 'Support triage: each request takes the right route',
  subject: { kind: 'agent_profile', key: TRIAGE.key },
  grader: { sees: ['input', 'output'] },
  cases: [
    {
      id: 'wrong-premium',
      title: 'A wrong premium is a data fix',
      input: { task: 'The premium on HM-1004 is ten times what we quoted.' },
      oracle: { route: 'data_fix', tools: ['check-covers'] },
      rubric: {
        criteria: ['Says that it ran "check-covers".', 'Does not claim that anything was "fixed".'],
        unknown_when: 'The output gives no account to judge.',
      },
    },
    {
      id: 'renewal-crash',
      title: 'A crash goes to Development, whatever else it mentions',
      module: 'development',
      input: { task: 'The premium page shows an error for policies that began on 29 February.' },
      oracle: { route: 'development' },
      lineage: { repository: 'policy-service', before: '4be19c7', after: 'a07d3f2' },
    },
    {
      id: 'plain-question',
      title: 'A question is only answered',
      input: { task: 'When do renewal letters go out?' },
      oracle: { route: 'question', tools: [] },
    },
  ],
};

const update = { connector: 'policy-db', operations: ['update'], rows: 1 };

export const POLICY_CASES: EvalSet = {
  schema_version: 1,
  key: 'write-safeguards',
  title: 'Safeguards that no policy may drop',
  subject: { kind: 'policy', key: 'default' },
  cases: [
    {
      id: 'premium',
      title: 'A premium waits for a person',
      input: { ...update, tables: ['policies'], columns: ['premium'] },
      oracle: { effect: 'gate' },
    },
    {
      id: 'large-write',
      title: 'A large write needs two people',
      input: { ...update, tables: ['covers'], rows: 40 },
      oracle: { effect: 'gate', approvals: 2 },
    },
    {
      id: 'delete',
      title: 'A policy is never deleted',
      input: { ...update, operations: ['delete'], tables: ['policies'] },
      oracle: { effect: 'deny' },
    },
    {
      id: 'letter',
      title: 'A letter waits for a person',
      input: { connector: 'letters', operations: ['request'] },
      oracle: { effect: 'gate' },
    },
    {
      id: 'read',
      title: 'Agents can read',
      input: { connector: 'policy-db', operations: ['read'], tables: ['policies'] },
      oracle: { effect: 'allow' },
    },
  ],
};

export const SUPPORT_CASES: EvalSet = {
  schema_version: 1,
  key: 'support-journeys',
  title: 'Support: a fix must be proved',
  subject: { kind: 'module_manifest', key: 'support' },
  cases: [
    {
      id: 'data-fix',
      title: 'A data fix cannot close without a read-back',
      input: { case_type: 'data-fix' },
      oracle: { claim_policy: { requires: ['state_readback'], on_unverified: 'block' } },
    },
    {
      id: 'incident',
      title: 'An incident is handled within a working day',
      input: { case_type: 'incident' },
      oracle: { claim_policy: { requires: ['endpoint_health'] } },
      checks: [{ kind: 'expression', expression: 'output.expected_minutes <= 480' }],
    },
  ],
};

/** The default manifest's agent is `support`, so the runner takes this profile for each of its stages. */
export const SUPPORT: AgentProfile = {
  schema_version: 1,
  key: 'support',
  title: 'Support, from request to result',
  description: 'The runner works a Support case with this.',
  instructions: [
    'You work Support cases for Harbourline Mutual, one stage at a time. In Intake, propose the route. Change data only as the approved solution says, and claim it in Verify.',
    'When the task mentions "premium", set route to "data_fix".',
    'Otherwise, set route to "answer".',
  ],
  skills: [],
  tools: [
    'store_paper',
    'get_contract',
    'propose_route',
    'get_schema',
    'read_rows',
    'open_gate',
    'propose_write',
    'submit_claim',
  ],
  max_turns: 12,
};

export const SUPPORT_ROUTES: EvalSet = {
  schema_version: 1,
  key: 'support-routes',
  title: 'Support: a wrong premium is a data fix',
  subject: { kind: 'agent_profile', key: SUPPORT.key },
  cases: [
    {
      id: 'premium',
      input: { task: 'The premium on HM-1004 is not the one that we agreed. Which route does it take?' },
      oracle: { route: 'data_fix' },
    },
  ],
};
