import type { Product, Violation } from '#generated/api.ts';
import { pointerTo } from '../json/json.ts';
import { Declared, duplicates, realDay, unless } from './shared/rule-checks.ts';

export function check(product: Product): Violation[] {
  const covers = new Declared(
    'cover',
    product.covers.map(({ code }) => code),
    (index) => `/covers/${index}/code`,
  );
  const factors = new Declared(
    'rating factor',
    product.rating_factors.map(({ code }) => code),
    (index) => `/rating_factors/${index}/code`,
  );
  const templates = new Declared(
    'template',
    product.templates.map(({ key }) => key),
    (index) => `/templates/${index}/key`,
  );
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
