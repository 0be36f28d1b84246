import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, it } from 'vitest';
import { CONTRACT_RULES } from '#core/contract-rules/index.ts';
import { checkContract, CONTRACT_NAMES } from './check.ts';
import { checkFixtures, readFixture } from './fixtures.ts';
import { CONTRACT_SCHEMAS } from './schemas.ts';

describe.each(CONTRACT_NAMES)('%s', (name) => {
  const schema = CONTRACT_SCHEMAS.get(name);

  it('passes its valid fixture, and refuses its broken one for the named reason', () => {
    expect(checkFixtures(name).faults).toEqual([]);
  });

  it('is strict JSON Schema 2020-12, with a title and a description', () => {
    const ajv = new Ajv2020({
      strict: true,
      strictRequired: false,
      allowUnionTypes: true,
      keywords: ['x-status'],
      formats: { 'date-time': true },
      schemas: [...CONTRACT_SCHEMAS.values()],
    });
    expect(ajv.getSchema(`${name}.schema.json`)).toBeTypeOf('function');
    expect(schema).toMatchObject({ title: expect.any(String), description: expect.any(String) });
  });

  it('takes an extra field only if it is a draft', () => {
    const rules = checkContract(name, { ...readFixture(name, 'valid'), extra: 1 }).map(({ rule }) => rule);
    expect(rules).toEqual({ draft: [], closed: ['additionalProperties'] }[schema['x-status']]);
  });

  it.each([null, [], 'text', {}])('refuses %j', (document) => {
    expect(checkContract(name, document)).not.toEqual([]);
  });
});

it('has rules only for contracts that exist', () => {
  expect(CONTRACT_NAMES).toEqual(expect.arrayContaining(Object.keys(CONTRACT_RULES)));
});

it('names the contracts when asked for an unknown one', () => {
  expect(() => checkContract('constructor', {})).toThrow(/no contract named "constructor".*ledger-record/);
});
