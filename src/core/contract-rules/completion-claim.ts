import type { CompletionClaim, Violation } from '#generated/api.ts';
import { duplicates } from './shared/rule-checks.ts';

export function check({ mutations }: CompletionClaim): Violation[] {
  return duplicates(
    mutations.map(({ id }) => id),
    (index) => `/mutations/${index}/id`,
  );
}
