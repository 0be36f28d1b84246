import { hasEnded } from '#core/cases/case-rules.ts';
import { UNSIGNED_APPROVAL } from '#core/proof/passkey.ts';
import { needsOf } from '#core/writes/facts.ts';
import { hashPacket } from '#core/writes/packet.ts';
import type { Permission, WriteGatePacket, WritePacket } from '#generated/api.ts';
import { everyGate, signedPacketOf } from '#server/approval/index.ts';
import type { Change } from '#server/platform/context.ts';
import { findCase } from '#server/work/index.ts';
import { findConnector } from '../connectors/registry.ts';
import { permissionFor } from '../policies/permission.ts';
import type { Outcome } from './advance.ts';
import { auditNow, refusalByAuditor, refusalByPipeline } from './judge.ts';
import { factsOfWrite } from './log.ts';
import type { Refusal } from './proposal.ts';
import { grantOf } from './queries.ts';
import type { WriteRow } from './tables.ts';

export const movedAway = ({ connector_id }: WriteRow): string =>
  `${connector_id} now points at another system.`;

async function permissionToRun(
  change: Change,
  write: WriteRow,
  packet: WritePacket,
  signed: boolean,
): Promise<Permission> {
  const { source, used_at, packet_hash, approvals } = await grantOf(change.db, write.id);
  const { state } = await findCase(change.db, write.case_id);
  const gate =
    write.gate_id === null
      ? undefined
      : await everyGate(change.db).where('id', '=', write.gate_id).executeTakeFirst();
  return permissionFor(change, {
    facts: await factsOfWrite(change.db, write),
    needs: packet.effect && needsOf(packet),
    caseId: write.case_id,
    packetHash: hashPacket(packet),
    grant:
      source === 'policy'
        ? undefined
        : { packet_hash, approvals, source, signed, teams: gate?.teams?.split(','), used: used_at !== null },
    outOfScope: hasEnded(state) ? `${write.case_id} is ${state}.` : undefined,
  });
}

async function refusalOf(change: Change, write: WriteRow, packet: WritePacket): Promise<Refusal | undefined> {
  if ((await findConnector(change, write.connector_id))?.targetHash !== write.target_hash)
    return { code: 'target_changed', reason: movedAway(write) };
  // Whoever can write to the store can make a grant, but no signature.
  const signed = write.gate_id === null ? undefined : await signedPacketOf(change.db, write.gate_id);
  const isSigned =
    signed &&
    (signed as WriteGatePacket).write_id === write.id &&
    hashPacket((signed as WriteGatePacket).write) === hashPacket(packet);
  if (signed !== undefined && !isSigned)
    return {
      code: UNSIGNED_APPROVAL,
      reason: `${write.gate_id} demands a passkey, and none signed the approval that is in the store.`,
    };
  const permission = await permissionToRun(change, write, packet, isSigned === true);
  if (permission.effect === 'gate' || permission.effect === 'hold') {
    return {
      code: 'approval_needed',
      reason: `It now needs an approval, so propose it again. ${permission.reason}`,
    };
  }
  return refusalByPipeline(permission) ?? refusalByAuditor(await auditNow(change, packet, write.shape_id));
}

/** Why an approved write may never run, by today's policy, case, shape and connector. */
export async function objectionTo(
  change: Change,
  write: WriteRow,
  packet: WritePacket,
): Promise<Outcome | undefined> {
  const { waits_for, waits_until } = write;
  if (waits_for !== null && waits_until !== null && waits_until <= change.now)
    return {
      state: 'rolled_back',
      code: 'approval_expired',
      reason: `Its approval expired while it waited. ${waits_for}`,
    };
  const refusal = await refusalOf(change, write, packet);
  return refusal && { state: 'refused', ...refusal };
}
