import { idFromName } from '#core/access/register-rules.ts';
import { hashJson } from '#core/json/hash.ts';
import type { NewRegisterEntry, RegisterEntry } from '#generated/api.ts';
import { addPrincipal } from '#server/platform/auth/principals.ts';
import { SYSTEM, type Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import type { Input } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { setDisabled } from '../roles/access.ts';
import { readEntry } from './queries.ts';
import type { EntryRow } from './tables.ts';
import { columnsFor, nextReviewDay } from './terms.ts';

/** Records an entry as it now stands. */
async function recordEntry(change: Change, id: string, action: string): Promise<RegisterEntry> {
  const entry = await readEntry(change.db, id);
  await recordControlChange(change, {
    target: { type: 'register_entry', id },
    action,
    versions: { entry: entry.row_version },
    hashes: { entry: hashJson(entry) },
  });
  return entry;
}

export async function updateEntry(
  change: Change,
  { id, row_version }: Pick<EntryRow, 'id' | 'row_version'>,
  action: string,
  columns: Partial<EntryRow>,
): Promise<RegisterEntry> {
  await updateRow(change.db, 'register_entries', id, { ...columns, row_version: row_version + 1 });
  return recordEntry(change, id, action);
}

export async function addEntry(
  change: Change,
  { kind, ...wanted }: NewRegisterEntry,
): Promise<RegisterEntry> {
  const { db, actor, now } = change;
  const { name, purpose, provider } = wanted;
  const id = wanted.id ?? (idFromName(name) || (await change.nextId(kind)));
  const entry = await db.selectFrom('register_entries').select('id').where('id', '=', id).executeTakeFirst();
  const principal = await db.selectFrom('principals').select('kind').where('id', '=', id).executeTakeFirst();
  if (entry || id === SYSTEM.id || (principal && (principal.kind !== 'agent' || kind !== 'agent'))) {
    badField(wanted.id ? '/id' : '/name', 'id_taken', `would give the id ${id}, which is taken`);
  }

  const defaults = {
    owner_id: actor.id,
    data_classes: '[]',
    connectors: '[]',
    review_by: nextReviewDay(change),
  };
  const row = { id, kind, name, purpose, provider, ...defaults, ...(await columnsFor(change, kind, wanted)) };
  await insertRows(db, 'register_entries', { ...row, state: 'active', row_version: 1, reviewed_at: now });
  if (kind === 'agent' && !principal)
    await addPrincipal(change, { id, kind, name: row.name, roles: ['agent'] });
  return recordEntry(change, id, 'register');
}

export async function editEntry(
  change: Change,
  entry: RegisterEntry,
  terms: Parameters<typeof columnsFor>[2],
): Promise<RegisterEntry> {
  const columns = await columnsFor(change, entry.kind, terms);
  if (columns.name)
    await change.db
      .updateTable('principals')
      .set({ name: columns.name })
      .where('id', '=', entry.id)
      .execute();
  return updateEntry(change, entry, 'edit', columns);
}

export async function actOnEntry(
  change: Change,
  id: string,
  { action, review_by, ...shown }: Input<'actOnRegisterEntry'>['body'],
): Promise<RegisterEntry> {
  const entry = await readEntry(change.db, id);
  requireCurrent({ ...entry, artefact_hash: hashJson(entry) }, shown);
  if ((entry.state === 'retired') !== (action === 'reinstate')) {
    conflict('wrong_state', `You cannot ${action} an entry that is ${entry.state}.`);
  }
  if (entry.kind === 'agent' && action !== 'review') await setDisabled(change, id, action === 'retire');
  if (action === 'retire') return updateEntry(change, entry, action, { state: 'retired' });
  return updateEntry(change, entry, action, {
    state: 'active',
    reviewed_at: change.now,
    review_by: nextReviewDay(change, review_by),
  });
}
