import type { Link } from './link.ts';

export type WriteCalls = object;

export function writeCalls(link: Link): WriteCalls {
  void link;
  return {};
}
