import { hashJson } from '#core/json/hash.ts';
import { hasExpired } from '#core/writes/auditor.ts';
import type { LedgerRecordKind, ShapeGatePacket } from '#generated/api.ts';
import { readGate } from '#server/approval/index.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { documentOf, findShape } from './queries.ts';
import type { ShapeRow } from './tables.ts';

export async function updateShape(
  { db }: Change,
  row: ShapeRow,
  update: Partial<ShapeRow>,
): Promise<ShapeRow> {
  const next = { ...update, row_version: row.row_version + 1 };
  await db.updateTable('shapes').set(next).where('id', '=', row.id).execute();
  return { ...row, ...next };
}

export async function recordShape(
  change: Change,
  row: ShapeRow,
  kind: LedgerRecordKind,
  action: string,
): Promise<void> {
  const record = await change.record({
    kind,
    action,
    target: { type: 'shape', id: row.id },
    lineage: { gate_id: row.gate_id },
    versions: { shape: row.version },
    hashes: { shape: hashJson(documentOf(row)) },
  });
  change.announce(record, { kind: 'shape.changed', shape_id: row.id }, ['control']);
}

/** A version comes into force from the packet that was approved. */
export const followGate: Reaction = {
  to: ['gate.decided', 'gate.expired'],
  async react(change, { target, lineage }) {
    if (lineage.gate_kind !== 'shape') return;
    const gate = await readGate(change, target.id);
    const { shape_id, shape, extends: earlier } = gate.packet as ShapeGatePacket;
    const row = await findShape(change.db, shape_id);
    if (gate.state === 'open' || row.state === 'revoked') return;
    if (gate.state !== 'approved') {
      await updateShape(change, row, earlier ? { extension_gate_id: null } : { state: 'declined' });
      return;
    }
    if (hasExpired(shape.expires_at, change.now))
      conflict('shape_expired', `This shape expired at ${shape.expires_at}, so it cannot be approved.`);
    const approved = await updateShape(change, row, {
      state: 'approved',
      version: (earlier?.version ?? 0) + 1,
      document: JSON.stringify(shape),
      gate_id: gate.id,
      extension_gate_id: null,
    });
    await recordShape(
      change,
      approved,
      earlier ? 'shape.extended' : 'shape.approved',
      earlier ? 'extend' : 'approve',
    );
  },
};
