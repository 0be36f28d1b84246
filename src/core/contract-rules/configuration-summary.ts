import type { ConfigurationSummary, Violation } from '#generated/api.ts';
import { duplicates, neededWhen, unless } from './shared/rule-checks.ts';

export function check({ deployed, covers, worked_examples }: ConfigurationSummary): Violation[] {
  const versions = new Map(deployed.map(({ template, version }) => [template, version]));
  return [
    ...duplicates(
      deployed.map(({ template }) => template),
      (index) => `/deployed/${index}/template`,
    ),
    ...covers.flatMap(({ priced, note }, index) =>
      neededWhen(!priced, note, `/covers/${index}/note`, 'a cover is not priced'),
    ),
    ...worked_examples.flatMap(({ template, version_priced }, index) =>
      unless(
        versions.get(template) === version_priced,
        'version_not_deployed',
        `/worked_examples/${index}/version_priced`,
        `is not the deployed version of ${template}`,
      ),
    ),
  ];
}
