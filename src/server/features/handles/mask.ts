import { findIdentifiers, type Identifier } from '../../../core/identifiers.ts';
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
async function rootOf(change: Change, caseId: string): Promise<string> {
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
async function handleFor(change: Change, onCaseId: string, found: Found): Promise<string> {
  const caseId = await rootOf(change, onCaseId);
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

/** Masks the texts of one document. `label` is what stands before a text, which may make a number an account. */
function createMasker(change: Change, caseId: string): (text: string, label?: string) => Promise<string> {
  const ids = new Map<string, string>();
  return async (text, label = '') => {
    const whole = label + text;
    let masked = '';
    let position = label.length;
    for (const found of findIdentifiers(whole).filter(({ start }) => start >= label.length)) {
      const id = ids.get(plainOf(found)) ?? (await handleFor(change, caseId, found));
      if (ids.set(plainOf(found), id).size > MOST_IDENTIFIERS) {
        const detail = `It holds more than the limit of ${MOST_IDENTIFIERS} e-mail addresses, phone numbers and account numbers.`;
        throw new Problem(422, 'too_many_identifiers', detail);
      }
      masked += `${whole.slice(position, found.start)}{${id}}`;
      position = found.end;
    }
    return masked + whole.slice(position);
  };
}

/** The text with a handle in place of each e-mail address, phone number and account number. */
export function maskIdentifiers(change: Change, caseId: string, text: string): Promise<string> {
  return createMasker(change, caseId)(text);
}

export function maskDocument(change: Change, caseId: string, document: unknown): Promise<unknown> {
  const mask = createMasker(change, caseId);

  async function visit(value: unknown, key: string): Promise<unknown> {
    if (typeof value === 'string' || typeof value === 'number') {
      const masked = await mask(String(value), `${key}: `);
      return masked === String(value) ? value : masked;
    }
    if (Array.isArray(value)) {
      const items = [];
      for (const item of value) items.push(await visit(item, key));
      return items;
    }
    if (!isObject(value)) return value;
    const fields = new Map<string, unknown>();
    for (const [name, field] of Object.entries(value)) {
      const masked = await mask(name);
      if (fields.has(masked)) {
        throw new Problem(422, 'duplicate_key', `Two keys of one object are the same identifier, ${masked}.`);
      }
      fields.set(masked, await visit(field, masked));
    }
    return Object.fromEntries(fields);
  }
  return visit(document, '');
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
