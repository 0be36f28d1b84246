import type { LedgerRecord } from '#generated/api.ts';
import type { Change } from './context.ts';
import type { LedgerEntry } from './ledger.ts';

/**
 * Records a change to something that Control shows, as `control.changed` unless the entry names another kind.
 * The event refreshes those pages, and makes every server check its open hub connections again.
 */
export async function recordControlChange(
  change: Change,
  { kind = 'control.changed', ...entry }: Omit<LedgerEntry, 'kind'> & Partial<Pick<LedgerEntry, 'kind'>>,
): Promise<LedgerRecord> {
  const record = await change.record({ kind, ...entry });
  change.announce(record, { kind: 'control.changed' }, ['control']);
  return record;
}

export async function recordAccessChange(
  change: Change,
  target: LedgerRecord['target'],
  action: string,
  lineage: LedgerRecord['lineage'] = {},
): Promise<void> {
  await recordControlChange(change, { kind: 'access.changed', target, action, lineage });
}
