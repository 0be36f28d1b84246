import type { ConfigurationChange, ConfigurationChangeLeaf, Violation } from '#generated/api.ts';
import { duplicates, realDay, unless } from './shared/rule-checks.ts';

const overlap = (a: string, b: string): boolean => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);

export function check({ effective_from, templates }: ConfigurationChange): Violation[] {
  return [
    ...realDay(effective_from, '/effective_from'),
    ...duplicates(
      templates.map(({ key }) => key),
      (index) => `/templates/${index}/key`,
    ),
    ...templates.flatMap(({ leaves }, index) => checkLeaves(leaves, `/templates/${index}/leaves`)),
  ];
}

function checkLeaves(leaves: ConfigurationChangeLeaf[], at: string): Violation[] {
  return leaves.flatMap((leaf, index) => {
    const earlier = leaves.slice(0, index).find(({ path }) => overlap(path, leaf.path));
    return [
      ...unless(
        !earlier,
        'overlapping_leaves',
        `${at}/${index}/path`,
        `overlaps the earlier change to ${earlier?.path}`,
      ),
      ...unless(
        leaf.op !== 'replace' || leaf.from !== leaf.to,
        'no_change',
        `${at}/${index}/to`,
        'is the value that it already has',
      ),
    ];
  });
}
