import type { BranchSet, Brief, CrossRepoShape, Violation } from '#generated/api.ts';
import { Declared, fieldOf, neededWhen, unless } from './shared/rule-checks.ts';

export function checkBrief({ configuration_or_code, split, test_plan, port_plan }: Brief): Violation[] {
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

export function checkBranchSet({ repositories, deploy_targets }: BranchSet): Violation[] {
  const declared = new Declared('repository', ...fieldOf(repositories, 'name', '/repositories'));
  return [
    ...declared.duplicates,
    ...deploy_targets.flatMap(({ repository }, index) =>
      declared.resolve(repository, `/deploy_targets/${index}/repository`),
    ),
  ];
}

export function checkCrossRepoShape({ sides, deploy_order, interface_tests }: CrossRepoShape): Violation[] {
  const declared = new Declared('side', ...fieldOf(sides, 'repository', '/sides'));
  return [
    ...declared.duplicates,
    ...declared.resolve(deploy_order, '/deploy_order'),
    ...interface_tests.flatMap(({ repository }, index) =>
      declared.resolve(repository, `/interface_tests/${index}/repository`),
    ),
    ...sides.flatMap(({ repository }, index) =>
      unless(
        deploy_order.includes(repository),
        'side_not_deployed',
        `/sides/${index}`,
        'is missing from deploy_order',
      ),
    ),
  ];
}
