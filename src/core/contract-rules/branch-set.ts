import type { BranchSet, Violation } from '#generated/api.ts';
import { Declared } from './shared/rule-checks.ts';

export function check({ repositories, deploy_targets }: BranchSet): Violation[] {
  const declared = new Declared(
    'repository',
    repositories.map(({ name }) => name),
    (index) => `/repositories/${index}/name`,
  );
  return [
    ...declared.duplicates,
    ...deploy_targets.flatMap(({ repository }, index) =>
      declared.resolve(repository, `/deploy_targets/${index}/repository`),
    ),
  ];
}
