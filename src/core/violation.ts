import type { Violation } from '../generated/api.ts';

export function describeViolation({ pointer, message }: Violation): string {
  return `${pointer || 'The document'} ${message}`;
}
