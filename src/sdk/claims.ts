import type { Link } from './link.ts';

export type ClaimCalls = object;

export function claimCalls(link: Link): ClaimCalls {
  void link;
  return {};
}
