import type { NormalisedArrival, Violation } from '#generated/api.ts';
import { personalIdentifiers } from './shared/identifier-rule.ts';
import { duplicates, neededWhen } from './shared/rule-checks.ts';

export function check(arrival: NormalisedArrival): Violation[] {
  const { outcome, case_id, reason } = arrival.intake;
  return [
    // The Message-ID of an e-mail has the form of an address.
    ...personalIdentifiers(arrival).filter(({ pointer }) => !/^(\/mirrors\/\d+)?\/origin_key$/.test(pointer)),
    ...duplicates(
      arrival.identifiers.map(({ handle }) => handle),
      (index) => `/identifiers/${index}/handle`,
    ),
    ...neededWhen(outcome !== 'refused', case_id, '/intake/case_id', `the arrival ${outcome} a case`),
    ...neededWhen(outcome === 'refused', reason, '/intake/reason', 'the arrival was refused'),
  ];
}
