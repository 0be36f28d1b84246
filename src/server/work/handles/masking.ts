import { findIdentifiers, replaceIdentifiers, type Identifier } from '#core/text/identifiers.ts';
import { isObject } from '#core/json/json.ts';
import { Problem } from '#server/platform/problem.ts';

const MOST_IDENTIFIERS = 2000;

export type Found = Pick<Identifier, 'kind' | 'value'>;
/** Different identifiers, each under its plain form and as it was first written. */
export type Distinct = Map<string, Found>;
/** The ids of handles, by the plain forms of their identifiers. */
export type Handles = ReadonlyMap<string, string>;

function plainOf({ kind, value }: Found): string {
  return `${kind}:${(kind === 'email' ? value : value.replace(/[^\p{L}\p{N}]/gu, '')).toLowerCase()}`;
}

/** Adds what was found in one document, which is refused as soon as it is past the limit. */
export function distinctOf(found: readonly Found[], distinct: Distinct = new Map()): Distinct {
  for (const { kind, value } of found) {
    const plain = plainOf({ kind, value });
    if (!distinct.has(plain)) distinct.set(plain, { kind, value });
    if (distinct.size <= MOST_IDENTIFIERS) continue;
    const detail = `It holds more than the limit of ${MOST_IDENTIFIERS} e-mail addresses, phone numbers and account numbers.`;
    throw new Problem(422, 'too_many_identifiers', detail);
  }
  return distinct;
}

export function withHandles(text: string, found: readonly Identifier[], handles: Handles): string {
  return found.length === 0
    ? text
    : replaceIdentifiers(text, found, (each) => `{${handles.get(plainOf(each))}}`);
}

/** In every key, string and number, each read with the key that it stands under. */
export function distinctIn(value: unknown, key = '', distinct: Distinct = new Map()): Distinct {
  if (typeof value === 'string' || typeof value === 'number') {
    distinctOf(findIdentifiers(String(value), key), distinct);
  } else if (Array.isArray(value)) {
    for (const item of value) distinctIn(item, key, distinct);
  } else if (isObject(value)) {
    for (const [name, field] of Object.entries(value)) {
      distinctOf(findIdentifiers(name), distinct);
      distinctIn(field, name, distinct);
    }
  }
  return distinct;
}

/** A copy with a handle in place of all that `distinctIn` finds. */
export function documentWithHandles(value: unknown, handles: Handles, key = ''): unknown {
  if (typeof value === 'string' || typeof value === 'number') {
    const found = findIdentifiers(String(value), key);
    return found.length === 0 ? value : withHandles(String(value), found, handles);
  }
  if (Array.isArray(value)) return value.map((item) => documentWithHandles(item, handles, key));
  if (!isObject(value)) return value;
  const fields = new Map<string, unknown>();
  for (const [name, field] of Object.entries(value)) {
    const masked = withHandles(name, findIdentifiers(name), handles);
    if (fields.has(masked))
      throw new Problem(422, 'duplicate_key', `Two keys of one object are the same identifier, ${masked}.`);
    fields.set(masked, documentWithHandles(field, handles, name));
  }
  return Object.fromEntries(fields);
}
