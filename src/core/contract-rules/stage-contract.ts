import type { StageContract, Violation } from '#generated/api.ts';
import { Declared, fieldOf, unless } from './shared/rule-checks.ts';

export function check({ stages }: StageContract): Violation[] {
  const declared = new Declared('stage', ...fieldOf(stages, 'key', '/stages'));
  const produced = new Map(
    stages.flatMap(({ produces }) => produces.map(({ paper, contract }) => [paper, contract])),
  );
  return [
    ...declared.duplicates,
    ...stages.flatMap((stage, index) => [
      ...declared.resolve(stage.parallel_with, `/stages/${index}/parallel_with`),
      // A paper that no stage produces comes from outside the case.
      ...stage.consumes.flatMap(({ paper, contract }, place) =>
        unless(
          (produced.get(paper) ?? contract) === contract,
          'contract_mismatch',
          `/stages/${index}/consumes/${place}/contract`,
          `differs from ${produced.get(paper)}, under which "${paper}" is produced`,
        ),
      ),
    ]),
  ];
}
