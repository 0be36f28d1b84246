/** A handle as it stands in text, such as `{email-12}`. Its group is the handle's id. */
const HANDLE = /\{((?:email|phone|account)-\d{1,12})\}/g;

export function handlesIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(HANDLE), ([, id = '']) => id))];
}
