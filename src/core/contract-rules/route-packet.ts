import type { RoutePacket, Violation } from '#generated/api.ts';
import { duplicates, neededWhen } from './shared/rule-checks.ts';

export function check({ route, mechanism, alternatives }: RoutePacket): Violation[] {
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
