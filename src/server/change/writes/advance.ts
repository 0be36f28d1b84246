import { hashJson } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { rowCountOf } from '#core/writes/effect.ts';
import { isPending } from '#core/writes/states.ts';
import { countRows, matchedBy } from '#core/writes/steps.ts';
import type { StoredEffect } from '#core/writes/stored-effect.ts';
import type {
  LedgerRecord,
  LedgerRecordKind,
  RowDrift,
  ToolOutput,
  WritePacketChange,
  WriteState,
} from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import { storeOnce } from '#server/platform/store/contents.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import type { Tables } from '#server/platform/store/tables.ts';
import { addToInbox, recordOnCase, updateInboxItem } from '#server/work/index.ts';
import { keepPages } from './effects.ts';
import { contentsOf, findWrite } from './queries.ts';
import type { WriteRow } from './tables.ts';

type Recorded = Pick<
  WriteRow,
  'id' | 'case_id' | 'module' | 'connector_id' | 'form' | 'packet_hash' | 'shape_id' | 'agent_id' | 'reverts'
>;
type Entry = Omit<Parameters<typeof recordOnCase>[2], 'target'>;

const APPROVAL_LIFETIME_S = 86_400;

export interface Outcome {
  state: Exclude<WriteState, 'gated' | 'held' | 'approved' | 'running' | 'reverted'>;
  /** For the ledger, which takes no sentences. By default, the state. */
  code?: string;
  reason?: string;
  changes?: WritePacketChange[];
  /** What really changed, where the connector reports more than its steps' rows. */
  result?: StoredEffect;
  drift?: RowDrift[];
  output?: ToolOutput;
}

export function recordWrite(change: Change, write: Recorded, entry: Entry): Promise<LedgerRecord> {
  const { id, case_id, module, connector_id, form, shape_id, agent_id, reverts } = write;
  return recordOnCase(
    change,
    { id: case_id, module },
    {
      ...entry,
      target: { type: 'write', id },
      lineage: {
        connector_id,
        form,
        ...(shape_id && { shape_id }),
        ...(agent_id && { agent_id }),
        ...(reverts && { reverts }),
        ...entry.lineage,
      },
      hashes: { packet: write.packet_hash, ...entry.hashes },
    },
  );
}

/** Records what was learnt of a write, short of its outcome. */
export async function recordFinding(
  change: Change,
  write: WriteRow,
  requested: string,
  actual: string,
): Promise<void> {
  await recordWrite(change, write, {
    kind: 'write.reconciled',
    action: { requested, actual },
    event: { kind: 'write.settled', write_id: write.id },
  });
}

export async function updateWrite(
  { db }: Change,
  write: WriteRow,
  update: Partial<WriteRow>,
): Promise<WriteRow> {
  const next = { ...update, row_version: write.row_version + 1 };
  await updateRow(db, 'writes', write.id, next);
  return { ...write, ...next };
}

export async function updateGrant(
  { db }: Change,
  id: string,
  update: Partial<Tables['write_grants']>,
): Promise<void> {
  await db.updateTable('write_grants').set(update).where('write_id', '=', id).execute();
}

/** Until when a write that is approved now may wait for its target. */
export const approvalEnd = ({ now }: Change): string => secondsAfter(now, APPROVAL_LIFETIME_S);

/** Gives a write its one grant. The executor takes it from here. */
export async function grantWrite(
  change: Change,
  write: WriteRow,
  grant: Pick<Tables['write_grants'], 'source' | 'packet_hash' | 'approvals'>,
): Promise<void> {
  await insertRows(change.db, 'write_grants', { write_id: write.id, ...grant });
  await updateWrite(change, write, { state: 'approved', waits_until: approvalEnd(change) });
}

function recordKindOf(state: Outcome['state']): LedgerRecordKind {
  if (state === 'committed') return 'write.committed';
  if (state === 'rolled_back') return 'write.rolled_back';
  return state === 'unknown' ? 'write.reconciled' : 'write.refused';
}

function measure({
  changes,
  result,
  output,
}: Pick<Outcome, 'changes' | 'result' | 'output'>): Pick<LedgerEntry, 'counts' | 'hashes'> {
  if (!changes) return {};
  const rows = result
    ? rowCountOf(result.effect)
    : changes.reduce((sum, change) => sum + matchedBy(change), 0);
  return {
    counts: { steps: changes.length, rows },
    hashes: {
      changes: hashJson(changes),
      ...(result && { effect: hashJson(result.effect) }),
      ...(output && { output: hashJson(output) }),
    },
  };
}

/** Marks a write as taken back, and says what of it stays. If it was a revert itself, its original is in force again. */
async function markReverted(change: Change, original: WriteRow, revertId: string): Promise<void> {
  const stays = (await contentsOf(change.db, revertId)).packet.effect?.stays ?? [];
  const except = stays.map(
    ({ table, rows, why }) => `${table}${rows === null ? '' : `, ${countRows(rows)}`}: ${why}`,
  );
  const reason = except.length > 0 ? `Not all of it was taken back. ${except.join(' ')}` : original.reason;
  await updateWrite(change, original, { state: 'reverted', reverted_by: revertId, reason });
  await recordWrite(change, original, {
    kind: 'write.reverted',
    action: 'revert',
    lineage: { reverted_by: revertId },
  });
  if (!original.reverts) return;

  const reinstated = await updateWrite(change, await findWrite(change.db, original.reverts), {
    state: 'committed',
    reverted_by: null,
    reason: `It is in force again: ${revertId} took back its revert, ${original.id}.`,
  });
  await recordWrite(change, reinstated, {
    kind: 'write.reconciled',
    action: { requested: 'revert', actual: 'in_force_again' },
    lineage: { reinstated_by: revertId },
    event: { kind: 'write.settled', write_id: reinstated.id },
  });
  if (reinstated.reverts)
    await markReverted(change, await findWrite(change.db, reinstated.reverts), reinstated.id);
}

/** A revert that commits marks its original. One that fails frees it for another. */
async function settleOriginal(change: Change, revert: WriteRow, originalId: string): Promise<void> {
  const original = await findWrite(change.db, originalId);
  if (revert.state === 'committed' && original.state === 'committed')
    await markReverted(change, original, revert.id);
  else if (revert.state !== 'committed' && original.reverted_by === revert.id)
    await updateWrite(change, original, { state: 'committed', reverted_by: null });
}

/** The one way in which a write gets an outcome: its row, its Inbox item, the record, the card and the event. */
export async function settleWrite(
  change: Change,
  write: WriteRow,
  { state, code = state, reason, changes, result, drift, output }: Outcome,
): Promise<void> {
  const settled_at = isPending(state) ? null : change.now;
  const settled = await updateWrite(change, write, {
    state,
    reason: reason ?? null,
    settled_at,
    alive_until: null,
    retry_at: null,
  });
  await change.db
    .updateTable('write_contents')
    .set({
      changes: JSON.stringify(changes ?? []),
      effect: await storeOnce(change.db, write.case_id, result?.effect ?? null),
      drift: JSON.stringify(drift ?? []),
      output: JSON.stringify(output ?? null),
    })
    .where('write_id', '=', write.id)
    .execute();
  if (result) await keepPages(change.db, result);
  if (state !== 'unknown' && write.no_return_at !== null)
    await updateGrant(change, write.id, { receipt: null });

  const { id, title, consequence, case_id, row_version, packet_hash, proposed_by } = settled;
  if (state === 'committed' && write.form === 'E')
    await recordWrite(change, write, {
      kind: 'effect.executed',
      action: 'execute',
      ...measure({ changes, result }),
    });
  await recordWrite(change, write, {
    kind: recordKindOf(state),
    action: { requested: 'write', actual: code },
    ...measure({ changes, result, output }),
    card: { kind: 'write', payload: { write_id: id, title, consequence, outcome: state, reason } },
    event: { kind: 'write.settled', write_id: id },
  });

  if (state === 'unknown') {
    const item = { id, title, case_id, row_version, artefact_hash: packet_hash, requested_by: proposed_by };
    return addToInbox(change, { ...item, kind: 'write', role: 'approver', risk: 'high' });
  }
  await updateInboxItem(change, id, { state: 'settled', row_version });
  if (write.reverts) await settleOriginal(change, settled, write.reverts);
}
