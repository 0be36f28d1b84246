import type { Brief, Violation } from '#generated/api.ts';
import { neededWhen, unless } from './shared/rule-checks.ts';

export function check({ configuration_or_code, split, test_plan, port_plan }: Brief): Violation[] {
  const tested = new Set(test_plan.map(({ lineage }) => lineage));
  return [
    ...neededWhen(configuration_or_code.answer === 'mixed', split, '/split', 'the change is mixed'),
    ...port_plan.flatMap(({ lineage }, index) =>
      unless(
        tested.has(lineage),
        'untested_lineage',
        `/port_plan/${index}/lineage`,
        'has no entry in the test plan',
      ),
    ),
  ];
}
