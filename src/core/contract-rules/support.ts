import type {
  ExperienceEntry,
  NormalisedArrival,
  RoutePacket,
  SolutionPacket,
  Violation,
} from '#generated/api.ts';
import { sha256Hex } from '../json/hash.ts';
import { personalIdentifiers } from './shared/identifier-rule.ts';
import { duplicates, fieldOf, neededWhen, unless } from './shared/rule-checks.ts';

export function checkNormalisedArrival(arrival: NormalisedArrival): Violation[] {
  const { outcome, case_id, reason } = arrival.intake;
  return [
    // The Message-ID of an e-mail has the form of an address.
    ...personalIdentifiers(arrival).filter(({ pointer }) => !/^(\/mirrors\/\d+)?\/origin_key$/.test(pointer)),
    ...duplicates(...fieldOf(arrival.identifiers, 'handle', '/identifiers')),
    ...neededWhen(outcome !== 'refused', case_id, '/intake/case_id', `the arrival ${outcome} a case`),
    ...neededWhen(outcome === 'refused', reason, '/intake/reason', 'the arrival was refused'),
  ];
}

export function checkRoutePacket({ route, mechanism, alternatives }: RoutePacket): Violation[] {
  return [
    ...neededWhen(
      mechanism.state !== 'unknown',
      mechanism.text,
      '/mechanism/text',
      `the mechanism is ${mechanism.state}`,
    ),
    ...duplicates(
      [route, ...alternatives.map((other) => other.route)],
      (index) => `/alternatives/${index - 1}/route`,
    ),
  ];
}

export function checkSolutionPacket({ kind, mechanism, steps }: SolutionPacket): Violation[] {
  return [
    ...unless(
      mechanism.verdict !== 'refuted',
      'refuted_mechanism',
      '/mechanism/verdict',
      'is refuted, so no solution can rest on it',
    ),
    ...unless(
      (kind === 'answer') === (steps.length === 0),
      'steps_match_kind',
      '/steps',
      'must be empty for an answer, and for no other kind',
    ),
    ...steps.flatMap(({ write_packet, handover }, index) =>
      unless(
        !write_packet !== !handover,
        'step_without_means',
        `/steps/${index}`,
        'needs either a write_packet or a handover',
      ),
    ),
  ];
}

export function checkExperienceEntry(entry: ExperienceEntry): Violation[] {
  const hash = sha256Hex(entry.symptom.normalised);
  return [
    ...personalIdentifiers(entry),
    ...unless(
      entry.symptom.hash === hash,
      'symptom_hash',
      '/symptom/hash',
      `must be the SHA-256 of the normalised symptom, ${hash}`,
    ),
  ];
}
