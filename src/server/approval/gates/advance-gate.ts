import type { DecisionCard, GateSummary, LedgerRecord } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { recordOnCase, updateInboxItem } from '#server/work/index.ts';
import type { GateRow } from './tables.ts';

type Update = Pick<GateRow, 'state'> & Partial<Pick<GateRow, 'superseded_by' | 'expires_at' | 'end_reason'>>;

interface Step extends Omit<LedgerEntry, 'target'> {
  event: 'gate.decided' | 'gate.withdrawn';
  card?: DecisionCard;
}

/** The one way in which a gate changes once it is open: its row, its Inbox item, the record and the event. */
export async function advanceGate(
  change: Change,
  gate: GateSummary,
  update: Update,
  { event, ...step }: Step,
): Promise<LedgerRecord> {
  const row_version = gate.row_version + 1;
  const isOpen = update.state === 'open';
  await updateRow(change.db, 'gates', gate.id, {
    ...update,
    row_version,
    settled_at: isOpen ? null : (gate.settled_at ?? change.now),
  });
  await updateInboxItem(change, gate.id, { row_version, state: isOpen ? 'waiting' : 'settled' });
  return recordOnCase(change, gate.case, {
    ...step,
    target: { type: 'gate', id: gate.id },
    lineage: { gate_kind: gate.kind, ...step.lineage },
    hashes: { artefact: gate.artefact_hash, ...step.hashes },
    event: { kind: event, gate_id: gate.id },
    alsoTo: [`gates:${gate.role}`],
  });
}
