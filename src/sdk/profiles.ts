import type { Link } from './link.ts';

export type ProfileCalls = object;

export function profileCalls(link: Link): ProfileCalls {
  void link;
  return {};
}
