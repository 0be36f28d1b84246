import type {
  Actor,
  GateChoice,
  GateState,
  GateSummary,
  Member,
  Packet,
  Gate,
  Risk,
  RiskSource,
  WriteGatePacket,
} from '#generated/api.ts';

type Decidable = Pick<
  GateSummary,
  'state' | 'role' | 'requested_by' | 'decisions' | 'approvals_required' | 'turn'
>;

export type GateObstacle =
  'wrong_role' | 'own_request' | 'gate_not_open' | 'already_approved' | 'not_your_turn';

/** Why this person cannot decide this gate. The screen and the server both ask here. */
export function obstacleToDeciding(gate: Decidable, person: Member): GateObstacle | undefined {
  if (!person.roles.includes(gate.role)) return 'wrong_role';
  if (gate.requested_by.id === person.id) return 'own_request';
  if (gate.state !== 'open') return 'gate_not_open';
  if (gate.decisions.some((decision) => decision.by.id === person.id)) return 'already_approved';
  if (gate.turn?.deciders.every((each) => each.person.id !== person.id)) return 'not_your_turn';
  return undefined;
}

export function approvalsOf(gate: Pick<Decidable, 'decisions'>): number {
  return gate.decisions.filter(({ decision }) => decision === 'approve').length;
}

/** Whose decisions made the gate what it is: all who approved it, or the one who objected. */
export function decidersOf({ state, decisions }: Pick<Decidable, 'state' | 'decisions'>): Actor[] {
  return decisions
    .filter(({ decision }) => state === 'approved' || decision !== 'approve')
    .map(({ by }) => by);
}

/** One objection settles a gate. Approval takes as many people as it asks for. */
export function stateAfter(gate: Decidable, choice: GateChoice): GateState {
  if (choice === 'reject') return 'rejected';
  if (choice === 'request_changes') return 'changes_requested';
  return approvalsOf(gate) + 1 >= gate.approvals_required ? 'approved' : 'open';
}

const RISKS: readonly Risk[] = ['low', 'medium', 'high'];

export function riskOf(packet: Packet): Risk | null {
  const stated = typeof packet.risk === 'string' ? packet.risk.trim().toLowerCase() : undefined;
  return RISKS.find((risk) => risk === stated) ?? null;
}

/** A rule of policy and the asker's own opinion deserve different trust. */
export function riskSourceOf({ kind, packet }: Pick<Gate, 'kind' | 'packet'>): RiskSource {
  if (!riskOf(packet)) return null;
  if (kind !== 'write' && kind !== 'tool') return 'asker';
  const { rule } = packet as WriteGatePacket;
  return rule ? `${rule.policy}/${rule.id}` : 'policy';
}
