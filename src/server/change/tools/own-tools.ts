// A tool that runs in the agent's own process. Countersign approves the call, and can neither make it nor see it made.
import { capabilityRows } from '#connectors/capability.ts';
import { hashJson } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { titleOfCall, type Call } from '#core/tools/arguments.ts';
import { toolFindingKinds } from '#core/tools/findings.ts';
import { decidePermission, type Grant } from '#core/writes/permission.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type { NewToolCall, Permission, ToolCall, ToolGatePacket } from '#generated/api.ts';
import { openGate, readGate, signedPacketOf } from '#server/approval/index.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { findCase, isOnCase, maskIdentifiers, recordOnCase, type CaseRow } from '#server/work/index.ts';
import { exceptionsInForce } from '../exceptions/in-force.ts';
import { policiesInForce } from '../policies/in-force.ts';
import { addCall, presentCall } from './calls.ts';
import type { CallRow } from './tables.ts';

/** What policy is told as the `connector` of such a call. No connector's id can be this. */
const OWN_PROCESS = '(own)';
const APPROVAL_LIFETIME_S = 86_400;
const ROW = { timeout_ms: 1, evidence: ['body' as const] };

async function permissionOf(
  change: Change,
  { id: case_id, module, case_type }: CaseRow,
  call: Call,
  readsOnly: boolean,
  grant?: Grant,
): Promise<Permission> {
  const agent = change.actor.id;
  const operations = [
    ...capabilityRows('read', ['read'], ROW),
    ...capabilityRows('irreversible', ['request'], ROW),
  ];
  return decidePermission({
    facts: completeFacts({
      connector: OWN_PROCESS,
      module,
      case_type,
      agent,
      tool: call.tool,
      params: call.arguments,
      operations: [readsOnly ? 'read' : 'request'],
      findings: readsOnly ? [] : toolFindingKinds(call),
    }),
    capability: { schema_version: 1, connector: OWN_PROCESS, operations },
    policies: await policiesInForce(change.db),
    waivers: (await exceptionsInForce(change, { module, agent_id: agent, case_id })).map(({ rule }) => rule),
    grant,
    packetHash: grant?.packet_hash,
  });
}

export async function askToRun(change: Change, onCase: CaseRow, wanted: NewToolCall): Promise<ToolCall> {
  const { tool, arguments: given, own: { reads_only = false, place, ...about } = {} } = wanted;
  const call = { tool, arguments: given, about };
  const { effect, reason, rule } = await permissionOf(change, onCase, call, reads_only);
  if (effect === 'deny' || (effect === 'allow' && reads_only)) {
    await recordOnCase(change, onCase, {
      kind: reads_only ? 'read.executed' : 'write.refused',
      target: { type: 'tool', id: tool },
      action: { requested: reads_only ? 'read' : 'call', actual: effect === 'deny' ? 'refused' : 'cleared' },
      hashes: { query: hashJson(given) },
    });
    return {
      id: null,
      case_id: onCase.id,
      ...(effect === 'deny' ? { state: 'refused', reason } : { state: 'cleared' }),
    };
  }
  if (effect === 'allow') return presentCall(change, await addCall(change, onCase.id, wanted, {}));

  const packet: ToolGatePacket = {
    title: titleOfCall(call),
    risk: rule?.risk ?? 'medium',
    ...call,
    ...(place && { place }),
    why_gated: reason,
  };
  const gate = await openGate(change, onCase, {
    kind: 'tool',
    packet,
    approvals_required: rule?.approvals,
    needs_passkey: rule?.passkey || undefined,
    teams: rule?.teams,
  });
  return presentCall(change, await addCall(change, onCase.id, wanted, { gate_id: gate.id }));
}

/** Why an approved call may not run after all, by today's policy and the signatures in the store. */
async function objectionTo(change: Change, onCase: CaseRow, gateId: string): Promise<string | undefined> {
  const gate = await readGate(change, gateId);
  if (secondsAfter(gate.settled_at ?? '', APPROVAL_LIFETIME_S) < change.now)
    return 'Its approval is more than a day old. Make the call again.';
  const signed = await signedPacketOf(change.db, gateId);
  if (signed === null)
    return `${gateId} demands a passkey, and none signed the approval that is in the store.`;
  const grant = {
    packet_hash: gate.artefact_hash,
    source: 'gate',
    approvals: gate.decisions.length,
    used: false,
    signed: Boolean(signed),
    teams: gate.teams?.map(({ id }) => id),
  } as const;
  const { effect, reason } = await permissionOf(change, onCase, gate.packet as ToolGatePacket, false, grant);
  return effect === 'deny' ? reason : undefined;
}

/** Uses the approval up. */
export async function clearToRun(
  change: Change,
  onCase: CaseRow,
  row: CallRow,
  callId?: string,
): Promise<Pick<ToolCall, 'state' | 'reason'>> {
  const { id, tool, gate_id, collected_at, call_hash } = row;
  if (collected_at)
    return {
      state: 'refused',
      reason: 'An identical call has used this approval. Make the call again to ask anew.',
    };
  const objection = gate_id ? await objectionTo(change, onCase, gate_id) : undefined;
  if (objection) return { state: 'refused', reason: objection };
  await updateRow(change.db, 'tool_calls', id, { call_id: callId ?? null });
  await recordOnCase(change, onCase, {
    kind: 'effect.executed',
    target: { type: 'tool_call', id },
    action: { requested: 'call', actual: 'cleared' },
    lineage: { tool, ...(gate_id && { gate_id }) },
    hashes: { call: call_hash },
  });
  return { state: 'cleared' };
}

export const reportResult = command(
  'reportToolResult',
  async (change, { body: { call_id, failed, text } }) => {
    const cleared = change.db
      .selectFrom('tool_calls')
      .selectAll()
      .where('agent_id', '=', change.actor.id)
      .where('call_id', '=', call_id);
    const row = await cleared.executeTakeFirst();
    if (!row || !(await isOnCase(change, row.case_id))) return { recorded: false };
    await updateRow(change.db, 'tool_calls', row.id, { call_id: null });
    const said = await maskIdentifiers(
      change,
      row.case_id,
      `${row.tool} ${failed ? 'failed' : 'ran'} in my own process.\n${text}`.trim(),
    );
    await recordOnCase(change, await findCase(change.db, row.case_id), {
      kind: 'effect.executed',
      target: { type: 'tool_call', id: row.id },
      action: { requested: 'report', actual: failed ? 'failed' : 'run' },
      lineage: { tool: row.tool },
      card: { kind: 'progress', payload: { text: said } },
    });
    return { recorded: true };
  },
);
