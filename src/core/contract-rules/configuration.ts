import type {
  ConfigurationChange,
  ConfigurationChangeLeaf,
  ConfigurationInput,
  ConfigurationSummary,
  Product,
  Violation,
} from '#generated/api.ts';
import { pointerTo } from '../json/json.ts';
import { Declared, duplicates, fieldOf, neededWhen, realDay, unless } from './shared/rule-checks.ts';

export function checkProduct(product: Product): Violation[] {
  const covers = new Declared('cover', ...fieldOf(product.covers, 'code', '/covers'));
  const factors = new Declared(
    'rating factor',
    ...fieldOf(product.rating_factors, 'code', '/rating_factors'),
  );
  const templates = new Declared('template', ...fieldOf(product.templates, 'key', '/templates'));
  const hasBand = (factor: string, band: string): boolean =>
    product.rating_factors.some(
      ({ code, bands }) => code === factor && bands.some(({ value }) => value === band),
    );

  return [
    ...realDay(product.effective_from, '/effective_from'),
    ...[covers, factors, templates].flatMap((list) => list.duplicates),
    ...product.covers.flatMap(({ base_premium, unpriced_note, rated_by }, index) => [
      ...unless(
        (base_premium === undefined) !== (unpriced_note === undefined),
        'cover_pricing',
        `/covers/${index}`,
        'needs either a base_premium or an unpriced_note',
      ),
      ...factors.resolve(rated_by, `/covers/${index}/rated_by`),
    ]),
    ...product.rating_factors.flatMap(({ bands }, index) =>
      duplicates(
        bands.map(({ value }) => value),
        (band) => `/rating_factors/${index}/bands/${band}/value`,
      ),
    ),
    ...product.templates.flatMap((template, index) => {
      const lacking = product.covers.find(
        ({ code, mandatory }) => mandatory && !template.covers.includes(code),
      );
      return [
        ...covers.resolve(template.covers, `/templates/${index}/covers`),
        ...unless(
          !lacking,
          'mandatory_cover',
          `/templates/${index}/covers`,
          `lacks the mandatory cover ${lacking?.code}`,
        ),
      ];
    }),
    ...(product.worked_examples ?? []).flatMap((example, index) => [
      ...templates.resolve(example.template, `/worked_examples/${index}/template`),
      ...Object.entries(example.factors).flatMap(([factor, band]) =>
        unless(
          hasBand(factor, band),
          'dangling_reference',
          pointerTo(['worked_examples', index, 'factors', factor]),
          'is not a band of a declared rating factor',
        ),
      ),
    ]),
  ];
}

const overlap = (a: string, b: string): boolean => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);

export function checkConfigurationChange({ effective_from, templates }: ConfigurationChange): Violation[] {
  return [
    ...realDay(effective_from, '/effective_from'),
    ...duplicates(...fieldOf(templates, 'key', '/templates')),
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

export function checkConfigurationInput(input: ConfigurationInput): Violation[] {
  const violations =
    input.kind === 'product'
      ? checkProduct(input.specification)
      : checkConfigurationChange(input.specification);
  return violations.map((violation) => ({ ...violation, pointer: `/specification${violation.pointer}` }));
}

export function checkConfigurationSummary({
  deployed,
  covers,
  worked_examples,
}: ConfigurationSummary): Violation[] {
  const versions = new Map(deployed.map(({ template, version }) => [template, version]));
  return [
    ...duplicates(...fieldOf(deployed, 'template', '/deployed')),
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
