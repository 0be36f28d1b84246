import { findIdentifiers, replaceIdentifiers, type Identifier } from '../../../core/identifiers.ts';
import { isObject } from '../../../core/json.ts';
import type { NormalisedArrival } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { Problem } from '../../platform/problem.ts';
import type { Database } from '../../platform/store/tables.ts';

const MOST_IDENTIFIERS = 2000;

type Found = Pick<Identifier, 'kind' | 'value'>;

function plainOf({ kind, value }: Found): string {
  return `${kind}:${(kind === 'email' ? value : value.replace(/[^\p{L}\p{N}]/gu, '')).toLowerCase()}`;
}

/** A sub-case shares the handles of the case that asked for it. */
export async function rootOf(change: Change, caseId: string): Promise<string> {
  const row = await change.db
    .selectFrom('cases')
    .select('parent_id')
    .where('id', '=', caseId)
    .executeTakeFirst();
  return row?.parent_id ? rootOf(change, row.parent_id) : caseId;
}

/** Gives a new case the handles that were made for its text before it had an id. */
export async function moveHandles({ db }: Change, fromId: string, caseId: string): Promise<void> {
  await db.updateTable('handles').set({ case_id: caseId }).where('case_id', '=', fromId).execute();
}

/** The id of the handle that stands for an identifier in one case. */
async function handleFor(change: Change, caseId: string, found: Found): Promise<string> {
  const plain = plainOf(found);
  const known = await change.db
    .selectFrom('handles')
    .select('id')
    .where('case_id', '=', caseId)
    .where('plain', '=', plain)
    .executeTakeFirst();
  if (known) return known.id;
  const id = await change.nextId(found.kind);
  await change.db
    .insertInto('handles')
    .values({ id, case_id: caseId, kind: found.kind, value: found.value, plain })
    .execute();
  return id;
}

/** Makes the handles for all that was found in one document or, past the limit, none. Gives a look-up. */
async function handlesFor(
  change: Change,
  caseId: string,
  everyFound: readonly Found[],
): Promise<(found: Found) => string> {
  const distinct = new Map<string, Found>();
  for (const found of everyFound) if (!distinct.has(plainOf(found))) distinct.set(plainOf(found), found);
  if (distinct.size > MOST_IDENTIFIERS) {
    const detail = `It holds more than the limit of ${MOST_IDENTIFIERS} e-mail addresses, phone numbers and account numbers.`;
    throw new Problem(422, 'too_many_identifiers', detail);
  }
  const rootId = distinct.size > 0 ? await rootOf(change, caseId) : caseId;
  const ids = new Map<string, string>();
  for (const [plain, found] of distinct) ids.set(plain, await handleFor(change, rootId, found));
  return (found) => `{${ids.get(plainOf(found))}}`;
}

/** The text with a handle in place of each e-mail address, phone number and account number. */
export async function maskIdentifiers(change: Change, caseId: string, text: string): Promise<string> {
  const found = findIdentifiers(text);
  return replaceIdentifiers(text, found, await handlesFor(change, caseId, found));
}

/** A copy in which every key, string and number has been rewritten as text, given the key that it stands under. */
function rewriteTexts(value: unknown, rewrite: (text: string, key?: string) => string, key = ''): unknown {
  if (typeof value === 'string' || typeof value === 'number') {
    const text = rewrite(String(value), key);
    return text === String(value) ? value : text;
  }
  if (Array.isArray(value)) return value.map((item) => rewriteTexts(item, rewrite, key));
  if (!isObject(value)) return value;
  const fields = new Map<string, unknown>();
  for (const [name, field] of Object.entries(value)) {
    const rewritten = rewrite(name);
    if (fields.has(rewritten))
      throw new Problem(
        422,
        'duplicate_key',
        `Two keys of one object are the same identifier, ${rewritten}.`,
      );
    fields.set(rewritten, rewriteTexts(field, rewrite, name));
  }
  return Object.fromEntries(fields);
}

/** Gives back the very same value if there is nothing to mask in it. */
export async function maskDocument(change: Change, caseId: string, document: unknown): Promise<unknown> {
  const found: Identifier[] = [];
  rewriteTexts(document, (text, key) => {
    for (const identifier of findIdentifiers(text, key)) found.push(identifier);
    return text;
  });
  if (found.length === 0) return document;
  const handleOf = await handlesFor(change, caseId, found);
  return rewriteTexts(document, (text, key) =>
    replaceIdentifiers(text, findIdentifiers(text, key), handleOf),
  );
}

/** What stands behind each handle of a case, for the one person who may see it unrecorded: whoever wrote it. */
export async function valuesOfHandles(db: Database, caseId: string): Promise<Map<string, string>> {
  const rows = await db.selectFrom('handles').select(['id', 'value']).where('case_id', '=', caseId).execute();
  return new Map(rows.map(({ id, value }) => [id, value]));
}

/** A case's handles, with facts about each that do not give it away. */
export async function describeHandles(
  db: Database,
  caseId: string,
): Promise<NormalisedArrival['identifiers']> {
  const rows = await db
    .selectFrom('handles')
    .selectAll()
    .where('case_id', '=', caseId)
    .orderBy('id')
    .execute();
  return rows.map(({ id, kind, value }) => ({ handle: `{${id}}`, kind, facets: { length: value.length } }));
}
