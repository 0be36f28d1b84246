import type {
  AgentProfile,
  ArtefactContent,
  ArtefactKind,
  EvalSet,
  EvalSetCase,
  Policy,
  SkillManifest,
} from '#generated/api.ts';

/** There is one manifest for each module, so none is ever made. */
export type NewKind = Exclude<ArtefactKind, 'module_manifest'>;
export type Subject = EvalSet['subject'];

const PROFILE: AgentProfile = {
  schema_version: 1,
  key: '',
  title: '',
  instructions: [
    'You sort new requests, and change nothing.',
    'When the task mentions "error", set route to "development".',
    'Otherwise, set route to "support".',
  ],
  skills: [],
  max_turns: 8,
};

const skillOn = (connector: string): SkillManifest => ({
  key: '',
  title: '',
  inputs: [{ name: 'id', type: 'integer', example: 1001 }],
  operations: [
    {
      id: 'record',
      connector,
      operation: 'read',
      effect: 'read',
      arguments: { table: 'policies', where: { id: { $cel: 'inputs.id' } } },
    },
  ],
  assertions: [
    {
      id: 'found',
      description: 'There is exactly one such record.',
      expression: 'size(results.record.rows) == 1',
    },
  ],
  coverage: { policies: ['found'] },
});

const POLICY: Policy = {
  schema_version: 1,
  name: '',
  rules: [
    {
      id: 'deletes',
      when: "'delete' in operations",
      effect: 'gate',
      approvals: 2,
      risk: 'high',
      reason: 'Deleting needs two people.',
    },
  ],
};

const FIRST_CASES: Record<Subject['kind'], Pick<EvalSetCase, 'input' | 'oracle'>> = {
  agent_profile: { input: { task: 'The renewal page shows an error.' }, oracle: { action: 'finish' } },
  skill_manifest: { input: { id: 1001 }, oracle: { passed: true } },
  policy: { input: { connector: 'database', operations: ['read'] }, oracle: { effect: 'allow' } },
  module_manifest: { input: { case_type: 'general' }, oracle: { claim_policy: { on_unverified: 'record' } } },
};

/** The part of an output that is worth pinning down: what was decided, without the words or data around it. */
export function oracleFrom({
  reason,
  rule,
  text,
  results,
  refusal,
  expected_minutes,
  ...decided
}: ArtefactContent): ArtefactContent {
  return decided;
}

interface Particulars {
  connector?: string;
  subject?: Subject;
  firstCase?: Pick<EvalSetCase, 'input' | 'oracle'>;
}

export function templateOf(
  kind: NewKind,
  { connector = 'database', subject, firstCase }: Particulars,
): ArtefactContent {
  if (kind !== 'eval_set')
    return { agent_profile: PROFILE, skill_manifest: skillOn(connector), policy: POLICY }[kind];
  const first = {
    id: 'first',
    title: 'The usual case',
    ...(firstCase ?? FIRST_CASES[subject?.kind ?? 'policy']),
  };
  return { schema_version: 1, key: '', title: '', subject, cases: [first] };
}
