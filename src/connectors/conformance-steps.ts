import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { evaluateCounts } from '#core/writes/counts.ts';
import { sealPacket } from '#core/writes/packet.ts';
import { bindSteps, type Arguments } from '#core/writes/parameters.ts';
import { matchedBy } from '#core/writes/steps.ts';
import { storeEffect, type StoredEffect } from '#core/writes/stored-effect.ts';
import type { WriteShape } from '#generated/api.ts';
import type { Connector, ConnectorOperation, Receipt } from './connector.ts';
import type { Result } from './result.ts';

export function valueOf<T>(result: Result<T>): T {
  assert.ok(result.ok, result.ok ? undefined : result.refusal.reason);
  return result.value;
}

/** Dry-runs a shape and grants the packet, as a server would after an approval. */
export async function grantedOperation(
  connector: Connector,
  shape: WriteShape,
  parameters: Arguments,
  restores?: StoredEffect,
): Promise<ConnectorOperation> {
  const { changes, effect } = valueOf(await connector.dryRun(bindSteps(shape, parameters), restores));
  const stored = effect && (await storeEffect(effect));
  const counted = evaluateCounts(shape, parameters, changes.map(matchedBy));
  assert.ok('counts' in counted, 'The counts of the shape cannot be computed.');
  const about = { title: shape.title, why: 'A conformance check.', case_type: 'conformance', one_off: true };
  const packet = sealPacket({
    ...about,
    proposed_at: new Date().toISOString(),
    shape,
    parameters,
    ...counted,
    changes,
    ...(stored && { effect: stored.effect }),
  });
  return {
    id: randomUUID(),
    packet,
    grant: { id: randomUUID(), packet_hash: packet.packet_hash },
    pages: stored?.pages,
    restores,
  };
}

export async function execute(connector: Connector, operation: ConnectorOperation): Promise<Result<Receipt>> {
  if (operation.packet.shape.form === 'A') return connector.writeCollapsed(operation);
  if (operation.packet.shape.form === 'E') return connector.executeEffect(operation);
  const lease = await connector.beginLeasedWrite(operation);
  if (!lease.ok) return lease;
  const applied = await connector.applyUnderLease(lease.value);
  const verified = applied.ok ? await connector.verifyUnderLease(lease.value) : applied;
  return verified.ok ? connector.commitLease(lease.value) : verified;
}
