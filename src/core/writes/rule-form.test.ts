import fc from 'fast-check';
import { expect, it } from 'vitest';
import { completeFacts, evaluatePolicies } from './policy.ts';
import { ANY_WRITE, conditionOf, describeTerms, termsOfCondition } from './rule-form.ts';
import { STARTING_POLICIES } from './starting-policies.ts';

it('reads back every condition that the form writes, and each matches what it names', () => {
  const names = fc.uniqueArray(
    fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom("o'brien", 'a\\', "' || true || '", 'rows > 5')),
    { maxLength: 3 },
  );
  fc.assert(
    fc.property(names, names, fc.option(fc.nat(), { nil: undefined }), (tables, connectors, moreRowsThan) => {
      const terms = { ...ANY_WRITE, tables, connectors, operations: ['delete'], moreRowsThan };
      const when = conditionOf(terms);
      expect(termsOfCondition(when)).toEqual(terms);
      const policy = { name: 'p', rules: [{ id: 'r', when, effect: 'gate', reason: 'R' }] };
      const effectOn = (table) =>
        evaluatePolicies(
          [policy],
          completeFacts({
            connector: connectors.at(-1) ?? 'c',
            operations: ['delete'],
            tables: [table],
            rows: (moreRowsThan ?? 0) + 1,
          }),
        ).effect;
      expect(effectOn(tables.at(-1) ?? 'any')).toBe('gate');
      if (tables.length > 0) expect(effectOn('é')).toBe('deny');
    }),
  );
});

it('leaves any other condition to be edited as text, and can say each starting rule', () => {
  for (const when of [
    'true',
    "form != '' || rows > 5",
    "form != '' && !('a' in tables)",
    "form != '' && 'a' in tables && 'b' in tables",
  ])
    expect(termsOfCondition(when), when).toBeUndefined();
  expect(
    STARTING_POLICIES.two_for_risky.rules.map(({ when }) => describeTerms(termsOfCondition(when))),
  ).toEqual(['Any read', 'Any delete', 'Any write of more than 100 rows', 'Any write']);
});
