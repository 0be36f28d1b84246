import type { SolutionPacket, Violation } from '#generated/api.ts';
import { unless } from './shared/rule-checks.ts';

export function check({ kind, mechanism, steps }: SolutionPacket): Violation[] {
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
