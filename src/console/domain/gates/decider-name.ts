import type { Actor } from '#generated/api.ts';

/** A stand-in is always named with the person for whom they act. */
export function deciderName(person: Actor, standsInFor?: Actor): string {
  return standsInFor ? `${person.name} (for ${standsInFor.name})` : person.name;
}
