import type { ConnectorCapability, Permission, PermissionStage, Policy } from '#generated/api.ts';
import { evaluatePartly, evaluatePolicies, type PolicyDecision, type PolicyFacts } from './policy.ts';

export interface Grant {
  packet_hash: string;
  source: 'gate' | 'batch';
  approvals: number;
  used: boolean;
  /** Passkeys signed all of its approvals. */
  signed?: boolean;
  /** The teams to which its gate was sent. */
  teams?: readonly string[];
}

/** What an operation needs of its connector's capability rows. */
export type Needs = Pick<PolicyFacts, 'operations' | 'tables'>;

export interface PermissionRequest {
  facts: PolicyFacts;
  /** By default, all that the facts name. */
  needs?: Needs;
  /** The facts are only those known before a dry run. */
  isPartial?: boolean;
  /** The reason of a stop that covers the operation. */
  stop?: string;
  capability?: ConnectorCapability;
  policies: readonly Policy[];
  waivers?: readonly string[];
  packetHash?: string;
  /** Absent while proposing, which needs none. */
  grant?: Grant;
  /** Why this agent or this case may not do it, if there is such a reason. */
  outOfScope?: string;
}

type Answer = Omit<PermissionStage, 'stage'>;

const allow = (reason: string): Answer => ({ effect: 'allow', reason });
const deny = (reason: string): Answer => ({ effect: 'deny', reason });

function checkStop({ stop }: PermissionRequest): Answer {
  return stop === undefined ? allow('No stop covers this.') : deny(`A stop is engaged: ${stop}`);
}

function checkCapability({ capability, facts, needs = facts }: PermissionRequest): Answer {
  if (!capability) return deny(`There is no connector named ${facts.connector}.`);
  for (const operation of needs.operations) {
    const row = capability.operations.find((candidate) => candidate.operation === operation);
    if (!row) return deny(`${facts.connector} has no capability row for ${operation}.`);
    if (row.effect_class !== 'read' && !row.write_forms.some((form) => form === facts.form)) {
      return deny(`${facts.connector} cannot ${operation} in form ${facts.form}.`);
    }
  }
  return allow(
    `${facts.connector} has a row for ${needs.operations.join(', ') || 'all that is known so far'}.`,
  );
}

function checkGrant({ grant, packetHash, facts }: PermissionRequest, policy: PolicyDecision): Answer {
  // Only the writes of one approved shape can share a batch.
  const needed = facts.one_off || (facts.tool && policy.effect === 'hold') ? 'gate' : policy.effect;
  if (!grant) {
    if (needed === 'allow') return allow('No approval is needed.');
    return {
      effect: needed,
      reason:
        needed === policy.effect || !facts.one_off
          ? policy.reason
          : facts.tool
            ? 'Its definition has changed, and no admin has accepted that.'
            : 'A write with its own shape always goes to a gate.',
    };
  }
  if (grant.packet_hash !== packetHash) return deny('The approval was given for another packet.');
  if (grant.used) return deny('The approval has already been used.');
  if (needed === 'gate' && grant.source !== 'gate')
    return deny('Policy now asks for a gate, and this was released in a batch.');
  const approvals = policy.effect === 'gate' ? (policy.decided_by?.approvals ?? 1) : 1;
  if (grant.approvals < approvals)
    return deny(`Policy now asks for ${approvals} approvals, and this has ${grant.approvals}.`);
  if (policy.decided_by?.passkey && !grant.signed)
    return deny('Policy now asks for a passkey, and none signed this approval.');
  const unasked = policy.decided_by?.teams?.find((team) => !grant.teams?.includes(team));
  if (unasked) return deny(`Policy now asks for the team ${unasked}, which was not asked.`);
  return allow('This exact packet was approved.');
}

function checkScope({ outOfScope, capability, facts, needs = facts }: PermissionRequest): Answer {
  if (outOfScope) return deny(outOfScope);
  const rows = capability?.operations.filter((row) => needs.operations.includes(row.operation)) ?? [];
  const outside = needs.tables.find((table) =>
    rows.some(({ targets }) => targets && !targets.includes(table)),
  );
  return outside
    ? deny(`${facts.connector} may not touch the table ${outside}.`)
    : allow('The target is in scope.');
}

/** Stop, capability row, policy, grant, scope. Nobody is asked to approve what a later stage would deny. */
export function decidePermission(request: PermissionRequest): Permission {
  const policy = (request.isPartial ? evaluatePartly : evaluatePolicies)(
    request.policies,
    request.facts,
    request.waivers,
  );
  const grant: PermissionStage = { stage: 'grant', ...checkGrant(request, policy) };
  const byPolicy: PermissionStage = { stage: 'policy', effect: policy.effect, reason: policy.reason };
  const stages: PermissionStage[] = [
    { stage: 'stop', ...checkStop(request) },
    { stage: 'capability', ...checkCapability(request) },
    byPolicy,
    grant,
    { stage: 'scope', ...checkScope(request) },
  ];

  const denial = stages.find(({ effect }) => effect === 'deny');
  const ran = denial ? stages.slice(0, stages.indexOf(denial) + 1) : stages;
  const decisive = denial ?? (!request.grant && grant.effect === policy.effect ? byPolicy : grant);
  return {
    ...decisive,
    ...(ran.includes(byPolicy) && policy.decided_by && { rule: policy.decided_by }),
    stages: ran,
  };
}
