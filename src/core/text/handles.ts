import type { IdentifierKind } from './identifiers.ts';

/** A handle as it stands in text, such as `{email-12}`. Its group is the handle's id. */
const HANDLE = /\{((?:email|phone|account)-\d{1,12})\}/g;

export const IDENTIFIER_NAMES: Record<IdentifierKind, string> = {
  email: 'an e-mail address',
  phone: 'a phone number',
  account: 'an account number',
};

export function handlesIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(HANDLE), ([, id = '']) => id))];
}

/** The text with its value in place of each handle that has one here, and plain words in place of the rest. */
export function withoutHandles(text: string, values: ReadonlyMap<string, string>): string {
  return text.replace(
    HANDLE,
    (_handle, id: string) => values.get(id) ?? `[${IDENTIFIER_NAMES[id.split('-')[0] as IdentifierKind]}]`,
  );
}
