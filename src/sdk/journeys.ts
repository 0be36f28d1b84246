import type { Link } from './link.ts';

export type JourneyCalls = object;

export function journeyCalls(link: Link): JourneyCalls {
  void link;
  return {};
}
