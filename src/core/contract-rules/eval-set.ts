import type { EvalSet, EvalSetCase, Violation } from '#generated/api.ts';
import { canonicalJson } from '../json/hash.ts';
import { walkJson } from '../json/json-walk.ts';
import { expressionFaults } from './shared/expression-rule.ts';
import { duplicates, fieldOf, neededWhen, unless } from './shared/rule-checks.ts';

export function check({ subject, grader, cases }: EvalSet): Violation[] {
  return [
    ...duplicates(...fieldOf(cases, 'id', '/cases')),
    ...neededWhen(
      cases.some(({ rubric }) => rubric),
      grader,
      '/grader',
      'a case has a rubric',
    ),
    ...unless(
      subject.kind !== 'agent_profile' || grader?.profile !== subject.key,
      'grader_isolation',
      '/grader/profile',
      "is the profile under evaluation, so the grader would hold the candidate's prompt",
    ),
    ...cases.flatMap((evalCase, index) => [
      ...checkCase(evalCase, `/cases/${index}`),
      ...leaks(evalCase, `/cases/${index}`),
    ]),
  ];
}

function checkCase(evalCase: EvalSetCase, at: string): Violation[] {
  const { oracle, tolerances = [], checks = [], rubric, lineage } = evalCase;
  const oraclePaths = new Set([...walkJson(oracle)].map(({ pointer }) => pointer));
  return [
    ...unless(
      Object.keys(oracle).length > 0 || checks.length > 0 || rubric !== undefined,
      'nothing_checked',
      at,
      'has an empty oracle, no checks and no rubric, so any output would pass',
    ),
    ...tolerances.flatMap(({ path }, index) =>
      unless(
        oraclePaths.has(path),
        'dangling_reference',
        `${at}/tolerances/${index}/path`,
        'is not in the oracle',
      ),
    ),
    ...checks.flatMap((each, index) =>
      each.kind === 'expression'
        ? expressionFaults(
            each.expression,
            `${at}/checks/${index}/expression`,
            { input: 'any', output: 'any', oracle: 'any' },
            'condition',
          )
        : [],
    ),
    ...unless(
      evalCase.module !== 'development' || lineage !== undefined,
      'lineage_pair',
      `${at}/lineage`,
      'is required in a Development case',
    ),
    ...unless(
      !lineage || !(lineage.before.startsWith(lineage.after) || lineage.after.startsWith(lineage.before)),
      'lineage_pair',
      `${at}/lineage/after`,
      'is the same commit as before',
    ),
  ];
}

/** Finds copies only. An input that gives the answer away in other words is for the approver to notice. */
function leaks({ input, oracle, rubric }: EvalSetCase, at: string): Violation[] {
  const secrets = [...(Object.keys(oracle).length > 0 ? [oracle] : []), ...(rubric?.criteria ?? [])];
  const hidden = new Set(secrets.map(canonicalJson));
  return [...walkJson(input, `${at}/input`)].flatMap(({ value, pointer }) =>
    unless(
      !hidden.has(canonicalJson(value)),
      'oracle_leak',
      pointer,
      'shows the candidate the oracle or the rubric',
    ),
  );
}
