import type { Member } from '#generated/api.ts';

/** Why this person cannot issue a token for that holder. The screen and the server both ask here. */
export function obstacleToIssuing(
  issuer: Member,
  holder: Member,
): 'needs_admin' | 'would_impersonate' | undefined {
  if (issuer.id === holder.id && issuer.roles.some((role) => role !== 'auditor')) return undefined;
  // Whoever issues a token sees it, and could then decide in its holder's name.
  if (holder.kind === 'person' && holder.roles.some((role) => role !== 'auditor')) return 'would_impersonate';
  return issuer.roles.includes('admin') ? undefined : 'needs_admin';
}
