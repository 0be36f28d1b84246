import { Environment } from '@marcbachmann/cel-js';
import type {
  ConnectorCapabilityOperation,
  Policy,
  PolicyEffect,
  PolicyRule,
  WritePacket,
} from '../../generated/api.ts';
import { celMessage, expressionFault } from './cel.ts';
import type { Arguments } from './parameters.ts';
import { operationsOf, writtenColumns } from './steps.ts';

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
  params: Arguments;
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
  params: 'map',
};
const STRICTNESS: Record<PolicyEffect, number> = { allow: 0, hold: 1, gate: 2, deny: 3 };

const environment = new Environment();
for (const [name, type] of Object.entries(VARIABLES)) environment.registerVariable(name, type);

export function conditionFault(when: string): string | undefined {
  return expressionFault(environment, when, 'bool');
}

export function factsOf(packet: WritePacket, by: Pick<PolicyFacts, 'module' | 'agent'>): PolicyFacts {
  const { shape, steps } = packet;
  return {
    ...by,
    connector: shape.connector,
    operations: [...new Set(steps.flatMap(operationsOf))],
    tables: [...new Set(steps.flatMap((step) => (step.kind === 'sql' ? [step.table] : [])))],
    columns: [...new Set(steps.flatMap(writtenColumns))],
    form: shape.form,
    rows: packet.counts.reduce((sum, count) => sum + count, 0),
    shape: shape.name,
    one_off: packet.one_off,
    revert: packet.reverts !== undefined,
    case_type: packet.case_type,
    params: packet.parameters,
  };
}

/** The rule, if it matches. One that cannot be evaluated denies, because it might have been the one to object. */
function match(rule: PolicyRule, facts: PolicyFacts): PolicyRule | undefined {
  try {
    const params = new Map(Object.entries(facts.params));
    const holds: unknown = environment.evaluate(rule.when, { ...facts, rows: BigInt(facts.rows), params });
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
        const canBeWaived = rule.effect === 'gate' || rule.effect === 'hold';
        return [{ ...rule, policy: name, waived: canBeWaived && waivers.includes(`${name}/${rule.id}`) }];
      }),
    )
    .sort(
      (a, b) => STRICTNESS[effectOf(b)] - STRICTNESS[effectOf(a)] || (b.approvals ?? 1) - (a.approvals ?? 1),
    );

  const [rule] = matched;
  if (!rule) return { effect: 'deny', reason: 'No policy rule covers this operation.', matched };
  const reason = rule.waived ? `An exception waives the rule ${rule.id}.` : rule.reason;
  return { effect: effectOf(rule), reason, decided_by: rule, matched };
}

/** The facts of an operation that has no packet: a read, or one that a person imagines. */
export function completeFacts(
  known: Pick<PolicyFacts, 'connector' | 'operations'> & Partial<PolicyFacts>,
): PolicyFacts {
  const onlyReads = known.operations.every((operation) => operation === 'read' || operation === 'verify');
  const usualForm = known.operations.includes('request') ? 'E' : 'A';
  const texts = { shape: '', module: '', case_type: '', agent: '' };
  const blank = { ...texts, tables: [], columns: [], rows: 0, one_off: false, revert: false, params: {} };
  return { ...blank, ...known, form: onlyReads ? '' : (known.form ?? usualForm) };
}
