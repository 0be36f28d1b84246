import type { Link } from './link.ts';

export type KnowledgeCalls = object;

export function knowledgeCalls(link: Link): KnowledgeCalls {
  void link;
  return {};
}
