import type { Violation } from '#generated/api.ts';
import { labelOf } from './words.ts';

/** A JSON pointer as people would say it: `/rules/0/when` is "Rules › #1 › When". */
export function placeInWords(pointer: string): string {
  if (pointer === '') return 'The document';
  return pointer
    .split('/')
    .slice(1)
    .map((step) =>
      /^\d+$/.test(step) ? `#${Number(step) + 1}` : labelOf(step.replaceAll('~1', '/').replaceAll('~0', '~')),
    )
    .join(' › ');
}

/** For people. */
export function describeViolation({ pointer, message }: Violation): string {
  return `${placeInWords(pointer)} ${message}`;
}

/** For whoever wrote the JSON: a program, a model, or a developer at the command line. */
export function pinpointViolation({ pointer, message }: Violation): string {
  return `${pointer || 'The document'} ${message}`;
}
