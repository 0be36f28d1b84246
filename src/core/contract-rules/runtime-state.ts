import type { RuntimeState, Violation } from '#generated/api.ts';
import { duplicates, unless } from './shared/rule-checks.ts';

export function check({ status, pending }: RuntimeState): Violation[] {
  const names = pending.map(({ kind, id }) => `${kind} ${id}`);
  return [
    ...duplicates(names, (index) => `/pending/${index}/id`),
    ...unless(
      status !== 'complete' || names.length === 0,
      'complete_with_pending_work',
      '/status',
      `is complete, but work is pending: ${names.join(', ')}`,
    ),
    ...unless(
      status !== 'waiting' || names.length > 0,
      'waiting_for_nothing',
      '/status',
      'is waiting, but nothing is pending, so the task would never wake',
    ),
  ];
}
