import { pinpointViolation } from '#core/text/violation.ts';
import type { Violation } from '#generated/api.ts';

/** Spells out control characters, so that text from a document cannot forge a line or steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

export function violationLines(violations: readonly Violation[]): string {
  return violations
    .map((violation) => printable(`  ${pinpointViolation(violation)} [${violation.rule}]`))
    .join('\n');
}
