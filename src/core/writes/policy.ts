import { Environment } from '@marcbachmann/cel-js';
import type { ConnectorCapabilityOperation, Policy, PolicyEffect, PolicyRule } from '#generated/api.ts';
import { isObject } from '../json/json.ts';
import { evaluateWithRe2, withRe2 } from './cel-patterns.ts';
import { celMessage, expressionFault } from './cel.ts';

/** All that a rule can ask about an operation. Each field is a CEL variable. */
export interface PolicyFacts {
  connector: string;
  operations: ConnectorCapabilityOperation[];
  tables: string[];
  columns: string[];
  /** A, B or E, and empty for a read. */
  form: string;
  rows: number;
  shape: string;
  one_off: boolean;
  revert: boolean;
  module: string;
  case_type: string;
  agent: string;
  /** The name of the tool that is called, or empty. Its arguments are then in `params`. */
  tool: string;
  params: Record<string, unknown>;
  /** The kinds of finding that an approver would be shown. */
  findings: string[];
}

export interface MatchedRule extends PolicyRule {
  policy: string;
  /** An exception lifts this rule, so that it allows. */
  waived: boolean;
}

export interface PolicyDecision {
  effect: PolicyEffect;
  reason: string;
  /** Absent when no rule matched. */
  decided_by?: MatchedRule;
  /** The strictest first. */
  matched: MatchedRule[];
}

const VARIABLES: Record<keyof PolicyFacts, string> = {
  connector: 'string',
  operations: 'list<string>',
  tables: 'list<string>',
  columns: 'list<string>',
  form: 'string',
  rows: 'int',
  shape: 'string',
  one_off: 'bool',
  revert: 'bool',
  module: 'string',
  case_type: 'string',
  agent: 'string',
  tool: 'string',
  params: 'map',
  findings: 'list<string>',
};
const STRICTNESS: Record<PolicyEffect, number> = { allow: 0, hold: 1, gate: 2, deny: 3 };

const environment = withRe2(new Environment());
for (const [name, type] of Object.entries(VARIABLES)) environment.registerVariable(name, type);

export function conditionFault(when: string): string | undefined {
  return expressionFault(environment, when, 'bool');
}

function asCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asCel);
  if (isObject(value)) return new Map(Object.entries(value).map(([name, inner]) => [name, asCel(inner)]));
  return Number.isInteger(value) ? BigInt(value as number) : value;
}

/** The rule, if it matches. One that cannot be evaluated denies, because it might have been the one to object. */
function match(rule: PolicyRule, facts: PolicyFacts): PolicyRule | undefined {
  try {
    const params = new Map(Object.entries(facts.params).map(([name, value]) => [name, asCel(value)]));
    const holds = evaluateWithRe2(environment, rule.when, { ...facts, rows: BigInt(facts.rows), params });
    if (typeof holds !== 'boolean') throw new Error('it gave neither true nor false');
    return holds ? rule : undefined;
  } catch (error) {
    return {
      ...rule,
      effect: 'deny',
      reason: `The rule ${rule.id} could not be evaluated: ${celMessage(error)}`,
    };
  }
}

/** No exception lifts a denial, or a gate that demands a passkey or names its teams. */
export function isWaivable(rule: PolicyRule): rule is PolicyRule & { effect: 'gate' | 'hold' } {
  return (rule.effect === 'gate' || rule.effect === 'hold') && !rule.passkey && !rule.teams;
}

const effectOf = ({ waived, effect }: MatchedRule): PolicyEffect => (waived ? 'allow' : effect);

/** `waivers` names each rule that an exception lifts, as `policy/rule`. */
export function evaluatePolicies(
  policies: readonly Policy[],
  facts: PolicyFacts,
  waivers: readonly string[] = [],
): PolicyDecision {
  const matched = policies
    .flatMap(({ name, rules }) =>
      rules.flatMap((candidate): MatchedRule[] => {
        const rule = match(candidate, facts);
        if (!rule) return [];
        return [
          { ...rule, policy: name, waived: isWaivable(rule) && waivers.includes(`${name}/${rule.id}`) },
        ];
      }),
    )
    .sort(
      (a, b) => STRICTNESS[effectOf(b)] - STRICTNESS[effectOf(a)] || (b.approvals ?? 1) - (a.approvals ?? 1),
    );

  const [rule] = matched;
  if (!rule && facts.tool)
    return { effect: facts.form ? 'gate' : 'allow', reason: 'No policy rule covers this tool.', matched };
  if (!rule) return { effect: 'deny', reason: 'No policy rule covers this operation.', matched };
  const reason = rule.waived ? `An exception waives the rule ${rule.id}.` : rule.reason;
  // One rule may ask for more people and another for a passkey or a team. The gate gets all of it.
  const isSigned = rule.effect === 'gate' && matched.some(({ passkey }) => passkey);
  const teams = rule.effect === 'gate' ? [...new Set(matched.flatMap((each) => each.teams ?? []))] : [];
  return {
    effect: effectOf(rule),
    reason,
    decided_by: { ...rule, ...(isSigned && { passkey: true }), ...(teams.length > 0 && { teams }) },
    matched,
  };
}

/** More tables, columns or operations cannot undo a plain `'x' in tables`. They could undo anything else about them. */
function staysTrue(when: string): boolean {
  const rest = when.replace(/(['"])[^'"]*\1\s+in\s+(tables|columns|operations)\b/g, '');
  const isNegated = rest !== when && /!\s*\(|\?|\bfalse\b/.test(rest);
  return !isNegated && !/\b(rows|findings|tables|columns|operations)\b/.test(rest);
}

/** Before its dry run, plain SQL is known only in part. It is refused then only if no effect could change that answer. */
export function evaluatePartly(policies: readonly Policy[], facts: PolicyFacts): PolicyDecision {
  const among = (isKept: (rule: PolicyRule) => boolean): PolicyDecision =>
    evaluatePolicies(
      policies.map((policy) => ({ ...policy, rules: policy.rules.filter(isKept) })),
      facts,
    );
  const denial = among(({ effect, when }) => effect === 'deny' && staysTrue(when));
  if (denial.decided_by) return denial;

  const isWriteKnown = facts.form !== '' && facts.tables.length > 0;
  const mayMatchLater = policies.some(({ rules }) =>
    rules.some(({ effect, when }) => effect !== 'deny' && /\b(rows|findings)\b/.test(when)),
  );
  const cover = among(({ effect }) => effect !== 'deny');
  if (isWriteKnown && !mayMatchLater && !cover.decided_by) return cover;
  return { effect: 'gate', reason: 'Policy judges it by the effect of its dry run.', matched: [] };
}

/** The facts of an operation that has no packet: a read, or one that a person imagines. */
export function completeFacts(
  known: Pick<PolicyFacts, 'connector' | 'operations'> & Partial<PolicyFacts>,
): PolicyFacts {
  const onlyReads = known.operations.every((operation) => operation === 'read' || operation === 'verify');
  const usualForm = known.operations.includes('request') ? 'E' : 'A';
  const blank = {
    shape: '',
    module: '',
    case_type: '',
    agent: '',
    tool: '',
    tables: [],
    columns: [],
    rows: 0,
    one_off: false,
    revert: false,
    params: {},
    findings: [],
  };
  return { ...blank, ...known, form: onlyReads ? '' : (known.form ?? usualForm) };
}
