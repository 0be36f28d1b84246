import type { Link } from './link.ts';

export type PaperCalls = object;

export function paperCalls(link: Link): PaperCalls {
  void link;
  return {};
}
