import type { ArtefactSummary, ArtefactVersion, LedgerRecord, VersionEvent } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { settleNotices, updateInboxItem } from '#server/work/index.ts';
import type { ArtefactRow, VersionRow } from './tables.ts';
import { retitle } from './titles.ts';

/** One version of one artefact. */
export interface Target extends Pick<ArtefactVersion, 'version' | 'artefact_hash'> {
  artefact_id: string;
}

interface Entry extends Pick<LedgerEntry, 'kind' | 'action' | 'counts'> {
  run_id?: string;
}

interface Advance extends Entry {
  version?: VersionUpdate;
  artefact?: Partial<Pick<ArtefactRow, 'draft_version' | 'published_version'>>;
  /** What the version's history says of it. */
  event?: VersionEvent['action'];
  reason?: string;
}

type VersionUpdate = Partial<Omit<VersionRow, 'artefact_id' | 'version'>>;

export function targetOf(
  { id }: Pick<ArtefactSummary, 'id'>,
  { version, artefact_hash }: ArtefactVersion,
): Target {
  return { artefact_id: id, version, artefact_hash };
}

export async function recordOnVersion(
  change: Change,
  target: Target,
  { kind, action, counts, run_id }: Entry,
): Promise<LedgerRecord> {
  const { artefact_id, version, artefact_hash } = target;
  const record = await change.record({
    kind,
    action,
    counts,
    target: { type: 'artefact', id: artefact_id },
    versions: { artefact: version },
    hashes: { artefact: artefact_hash },
    lineage: run_id ? { run_id } : {},
  });
  change.announce(record, { kind: 'studio.version_changed', artefact_id }, ['control']);
  if (run_id) change.announce(record, { kind: 'studio.run_updated', artefact_id, run_id }, ['control']);
  return record;
}

export async function updateVersion(
  { db }: Change,
  { artefact_id, version }: Target,
  update: VersionUpdate,
): Promise<void> {
  await db
    .updateTable('studio_versions')
    .set(update)
    .where('artefact_id', '=', artefact_id)
    .where('version', '=', version)
    .execute();
}

/** Every change of an artefact's state: it is recorded, makes older views stale, and keeps the Inbox in step. */
export async function advance(
  change: Change,
  target: Target,
  step: Advance,
): Promise<{ row_version: number; seq_no: number }> {
  const { db, actor, now } = change;
  const { artefact_id, version } = target;
  const { seq_no } = await recordOnVersion(change, target, step);
  if (step.version) await updateVersion(change, target, step.version);
  const { row_version, draft_version } = await db
    .updateTable('studio_artefacts')
    .set((row) => ({ ...step.artefact, updated_at: now, row_version: row('row_version', '+', 1) }))
    .where('id', '=', artefact_id)
    .returning(['row_version', 'draft_version'])
    .executeTakeFirstOrThrow();
  if (step.event) {
    const { event: action, reason, run_id } = step;
    await insertRows(db, 'studio_history', {
      artefact_id,
      version,
      seq_no,
      action,
      actor_id: actor.id,
      at: now,
      reason: reason?.trim(),
      run_id,
    });
  }
  const isDraftMoving = step.version?.stage && (draft_version === version || draft_version === null);
  await updateInboxItem(change, artefact_id, { row_version, ...(isDraftMoving && { state: 'settled' }) });
  if (isDraftMoving) await settleNotices(change, artefact_id);
  if (step.artefact) await retitle(change, artefact_id);
  return { row_version, seq_no };
}
