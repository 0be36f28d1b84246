import { consequenceOf } from '../../../core/writes/consequence.ts';
import type { Gate, Permission, Write, WriteGatePacket } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { preparedCommand } from '../../platform/handlers.ts';
import { badField } from '../../platform/problem.ts';
import { holdWrite } from '../batches/hold.ts';
import { findWorkableCase } from '../cases/queries.ts';
import type { CaseRow } from '../cases/tables.ts';
import { openGate, reviseGate } from '../gates/open-gate.ts';
import { readGate } from '../gates/queries.ts';
import { findShapeNamed, requireSoundShape } from '../shapes/queries.ts';
import { grantWrite, recordWrite, settleWrite, updateWrite } from './advance.ts';
import { findWrite, readWrite } from './queries.ts';
import { agentIdOf, permissionToPropose, refusalByPipeline, rehearse, type Rehearsal } from './rehearse.ts';
import type { WriteRow } from './tables.ts';

async function logProposal(
  change: Change,
  onCase: CaseRow,
  { packet, shapeId, targetHash, checks }: Rehearsal,
  permission: Permission,
): Promise<WriteRow> {
  const known = {
    id: await change.nextId('WR'),
    title: packet.title,
    consequence: consequenceOf(packet),
    case_id: onCase.id,
    module: onCase.module,
    connector_id: packet.shape.connector,
    form: packet.shape.form,
    packet_hash: packet.packet_hash,
    shape_id: shapeId,
    agent_id: agentIdOf(change),
    reverts: packet.reverts ?? null,
  };
  const { id, title, consequence } = known;
  const { rule, effect } = permission;
  const { seq_no } = await recordWrite(change, known, {
    kind: 'write.proposed',
    action: { requested: 'propose', actual: effect },
    lineage: rule && { [rule.waived ? 'waived_rule' : 'rule']: `${rule.policy}/${rule.id}` },
    counts: { rows: packet.counts.reduce((sum, count) => sum + count, 0) },
    hashes: { shape: packet.shape_hash },
    card: { kind: 'write', payload: { write_id: id, title, consequence } },
  });
  const proposal = {
    proposed_seq: seq_no,
    proposed_by: change.actor.id,
    proposed_at: change.now,
    target_hash: targetHash,
  };
  await change.db
    .insertInto('writes')
    .values({ ...known, ...proposal, state: 'gated', row_version: 0, attempts: 0 })
    .execute();
  const contents = {
    packet: JSON.stringify(packet),
    checks: JSON.stringify(checks),
    permission: JSON.stringify(permission),
  };
  await change.db
    .insertInto('write_contents')
    .values({ write_id: id, ...contents, changes: '[]', drift: '[]' })
    .execute();
  return findWrite(change.db, id);
}

function sendToGate(
  change: Change,
  write: WriteRow,
  { packet, checks }: Rehearsal,
  permission: Permission,
  revises?: Gate,
): Promise<Gate> {
  const rule = permission.rule?.waived ? undefined : permission.rule;
  const shown: WriteGatePacket = {
    title: packet.title,
    risk: rule?.risk ?? 'medium',
    write_id: write.id,
    write: packet,
    checks,
    why_gated: permission.effect === 'gate' ? permission.reason : 'It revises a write that was at a gate.',
  };
  const approvals_required = Math.max(rule?.approvals ?? 1, revises?.approvals_required ?? 1);
  return revises
    ? reviseGate(change, { ...revises, approvals_required }, { packet: shown })
    : openGate(
        change,
        { id: write.case_id, module: write.module },
        { kind: 'write', packet: shown, approvals_required },
      );
}

/** Logs a rehearsed write, and sends it where the pipeline says: to a gate, into a batch, on to run, or nowhere. */
export async function submitWrite(
  change: Change,
  caseId: string,
  rehearsal: Rehearsal,
  revises?: Gate,
): Promise<Write> {
  const onCase = await findWorkableCase(change, caseId);
  const permission = await permissionToPropose(change, onCase, rehearsal.packet);
  const write = await logProposal(change, onCase, rehearsal, permission);
  const refusal = rehearsal.refusal ?? refusalByPipeline(permission);

  if (refusal) {
    await settleWrite(change, write, { state: 'refused', ...refusal });
  } else if (permission.effect === 'gate' || revises) {
    const gate = await sendToGate(change, write, rehearsal, permission, revises);
    await updateWrite(change, write, { gate_id: gate.id });
  } else if (permission.effect === 'hold') {
    await holdWrite(change, write, rehearsal.packet.shape);
  } else {
    await grantWrite(change, write, { source: 'policy', packet_hash: write.packet_hash, approvals: 0 });
  }
  return readWrite(change, write.id);
}

async function gateToRevise(change: Change, caseId: string, writeId: string): Promise<Gate> {
  const { gate_id, case_id } = await findWrite(change.db, writeId);
  if (gate_id === null || case_id !== caseId)
    badField('/supersedes', 'not_revisable', 'must be a write of this case that went to a gate');
  return readGate(change, gate_id);
}

export const proposeWrite = preparedCommand(
  'proposeWrite',
  async (reader, { params, body: { shape: given, parameters = {}, supersedes, title, ...words } }) => {
    const onCase = await findWorkableCase(reader, params.id);
    const { id, shape } =
      typeof given === 'string'
        ? await findShapeNamed(reader.db, given)
        : { id: null, shape: requireSoundShape(given) };
    return rehearse(reader, onCase, { ...words, title: title.trim(), shape, parameters, shapeId: id });
  },
  async (change, { params, body }, rehearsal) =>
    submitWrite(
      change,
      params.id,
      rehearsal,
      body.supersedes ? await gateToRevise(change, params.id, body.supersedes) : undefined,
    ),
);
