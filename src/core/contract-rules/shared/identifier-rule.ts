import type { Violation } from '#generated/api.ts';
import { IDENTIFIER_NAMES } from '#core/text/handles.ts';
import { findIdentifiers } from '#core/text/identifiers.ts';
import { walkJson } from '#core/json/json-walk.ts';

/** Each place in a document that holds a personal identifier. The message never repeats the identifier. */
export function personalIdentifiers(document: object): Violation[] {
  return [...walkJson(document)].flatMap(({ value, pointer, key }) => {
    // The key is read too: it may be an identifier, or the label that makes its value one.
    const isScalar = typeof value === 'string' || typeof value === 'number';
    const found = [...findIdentifiers(key), ...(isScalar ? findIdentifiers(String(value), key) : [])];
    const kinds = new Set(found.map(({ kind }) => IDENTIFIER_NAMES[kind]));
    const message = `holds ${[...kinds].join(' and ')}. Use a handle, or leave it out`;
    return kinds.size > 0 ? [{ pointer, rule: 'personal_identifier', message }] : [];
  });
}
