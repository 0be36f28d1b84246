export const EVERY_CONNECTOR = '*';
export const REVIEW_EVERY_DAYS = 90;

/** The id that policies use for an entry whose admin chose none. Empty when the name has no Latin letter. */
export function idFromName(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^[^a-z]+/, '')
    .slice(0, 63)
    .replace(/-$/, '');
}
