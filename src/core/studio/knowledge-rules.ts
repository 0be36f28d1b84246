import type { KnowledgeContent, KnowledgePacket, KnowledgeProposalState } from '#generated/api.ts';

export const EXPERIENCE_DOMAIN = 'support/experience';
export const DOMAIN_RULE =
  'must be up to five names of letters, digits and dashes between slashes, such as support/experience';

const DEEPEST = 5;

/** A domain as it is stored, however it was typed, or undefined if it is not one. */
export function cleanDomain(typed: string): string | undefined {
  const names = typed
    .normalize('NFC')
    .toLowerCase()
    .split('/')
    .map((name) => name.trim().replace(/\s+/g, '-'))
    .filter(Boolean);
  const isValid =
    names.length > 0 &&
    names.length <= DEEPEST &&
    names.every((name) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(name));
  return isValid ? names.join('/') : undefined;
}

/** Line endings and stray spaces would otherwise show as changes in a diff. */
export function tidyContent({
  domain,
  title,
  body,
  source_cases = [],
}: KnowledgeContent): Required<KnowledgeContent> {
  return {
    domain: cleanDomain(domain) ?? domain,
    title: title.trim().replace(/\s+/g, ' '),
    body: `${body
      .replace(/\r\n?/g, '\n')
      .replace(/^\uFEFF?(?:[ \t]*\n)*/, '')
      .trimEnd()}\n`,
    source_cases: [...new Set(source_cases.map((id) => id.trim().toUpperCase()).filter(Boolean))],
  };
}

/** No two entries in use share a place. Entries are listed in its order. */
export function placeOf({ domain, title }: Pick<KnowledgeContent, 'domain' | 'title'>): string {
  return `${domain} ${title.normalize('NFC').toLowerCase()}`;
}

export function kindOfChange({
  entry_id,
  before,
  after,
}: KnowledgePacket): 'add' | 'change' | 'retire' | 'restore' {
  if (after === null) return 'retire';
  if (entry_id === null) return 'add';
  return before === null ? 'restore' : 'change';
}

/** A proposal can have one successor, unless it was accepted. */
export function canBeRevised({
  state,
  settled,
}: {
  state: KnowledgeProposalState;
  settled: { superseded_by: string | null } | null;
}): boolean {
  return state !== 'accepted' && !settled?.superseded_by;
}
