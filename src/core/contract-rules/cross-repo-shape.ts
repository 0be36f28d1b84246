import type { CrossRepoShape, Violation } from '#generated/api.ts';
import { Declared, unless } from './shared/rule-checks.ts';

export function check({ sides, deploy_order, interface_tests }: CrossRepoShape): Violation[] {
  const declared = new Declared(
    'side',
    sides.map(({ repository }) => repository),
    (index) => `/sides/${index}/repository`,
  );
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
