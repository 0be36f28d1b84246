import { hashJson } from '#core/json/hash.ts';
import { idFromName } from '#core/access/register-rules.ts';
import type { NewRegisterEntry, RegisterEntry } from '#generated/api.ts';
import { addPrincipal } from '#server/platform/auth/principals.ts';
import { SYSTEM, type Change } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { addToInbox, updateInboxItem } from '#server/work/inbox/items.ts';
import { readEntry } from './queries.ts';
import type { EntryRow } from './tables.ts';
import { columnsFor, nextReviewDay } from './terms.ts';

/** Records an entry as it now stands, and keeps its Inbox item in step with it. */
async function recordEntry(change: Change, id: string, action: string): Promise<RegisterEntry> {
  const entry = await readEntry(change.db, id);
  const { row_version, state } = entry;
  const artefact_hash = hashJson(entry);
  const record = await change.record({
    kind: 'control.changed',
    target: { type: 'register_entry', id },
    action,
    versions: { entry: row_version },
    hashes: { entry: artefact_hash },
  });
  change.announce(record, { kind: 'control.changed' }, ['control']);
  if (action === 'fall_overdue') {
    const title = `Review ${entry.name}`;
    await addToInbox(change, {
      id,
      kind: 'register_review',
      role: 'admin',
      title,
      row_version,
      artefact_hash,
    });
  } else {
    await updateInboxItem(change, id, {
      row_version,
      artefact_hash,
      state: state === 'overdue' ? 'waiting' : 'settled',
    });
  }
  return entry;
}

export async function updateEntry(
  change: Change,
  { id, row_version }: Pick<EntryRow, 'id' | 'row_version'>,
  action: string,
  columns: Partial<EntryRow>,
): Promise<RegisterEntry> {
  await change.db
    .updateTable('register_entries')
    .set({ ...columns, row_version: row_version + 1 })
    .where('id', '=', id)
    .execute();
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
  await db
    .insertInto('register_entries')
    .values({ ...row, state: 'active', row_version: 1, reviewed_at: now })
    .execute();
  if (kind === 'agent' && !principal)
    await addPrincipal(change, { id, kind, name: row.name, roles: ['agent'] });
  return recordEntry(change, id, 'register');
}
