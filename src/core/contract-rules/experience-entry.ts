import type { ExperienceEntry, Violation } from '#generated/api.ts';
import { sha256Hex } from '../json/hash.ts';
import { personalIdentifiers } from './shared/identifier-rule.ts';
import { unless } from './shared/rule-checks.ts';

export function check(entry: ExperienceEntry): Violation[] {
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
