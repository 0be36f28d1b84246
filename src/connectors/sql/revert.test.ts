import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check } from '#core/contract-rules/write-shape.ts';
import { sqlLiteral } from '#core/writes/sql.ts';
import { shapeOf } from '#core/writes/testing/examples.ts';
import { execute, grantedOperation } from '../conformance-steps.ts';
import { DATABASES } from '../testing/databases.ts';
import { revert } from '../testing/writes.ts';

const TABLE = `CREATE TABLE covers (id bigint PRIMARY KEY, band integer, label text, "sum ""insured""" numeric(30, 10),
  rate double precision, starts_on date, seen_at timestamptz, active boolean)`;

const int64 = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(String);
const time = fc
  .date({ min: new Date('0001-01-01'), max: new Date('9999-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString());
const band = fc.integer({ min: 0, max: 2 });
const columns = {
  band,
  label: fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('', 'NULL', "O'Neil; --", '007', '\\x00', '$1 ?'),
  ),
  'sum "insured"': fc.tuple(int64, fc.nat(999_999_999)).map((parts) => parts.join('.')),
  rate: fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  starts_on: time.map((text) => text.slice(0, 10)),
  seen_at: time.map((text) => text.replace('Z', '789+05:30')),
  active: fc.boolean(),
};
const nullable = Object.fromEntries(
  Object.entries(columns).map(([name, values]) => [name, fc.option(values)]),
);
const row = fc.record({ id: int64, ...nullable });
const where = fc
  .tuple(fc.constantFrom('=', '<>', '<', '>='), fc.option(band))
  .map(([is, value]) => [{ column: 'band', is, value }]);
const step = fc.oneof(
  fc.record({ action: fc.constant('insert'), values: row }),
  fc.record({
    action: fc.constant('update'),
    where,
    values: fc.record(nullable, { requiredKeys: ['label'] }),
  }),
  fc.record({ action: fc.constant('delete'), where }),
);
const scenario = fc
  .record({
    rows: fc.array(row, { minLength: 1, maxLength: 6 }),
    steps: fc.array(step, { minLength: 1, maxLength: 4 }),
    form: fc.constantFrom('A', 'B'),
  })
  .filter(({ rows, steps }) => {
    const ids = [...rows, ...steps.map(({ values }) => values)].map((values) => values?.id).filter(Boolean);
    return new Set(ids).size === ids.length;
  });

/** Runs steps as a write, with the counts that a dry run finds. */
async function write(connector, steps, form) {
  const uncounted = shapeOf(steps.map((fields) => ({ ...fields, table: 'covers' })));
  const { value, refusal } = await connector.dryRun(uncounted.steps);
  expect(refusal).toBeUndefined();
  const shape = {
    ...uncounted,
    form,
    steps: uncounted.steps.map((fields, index) => ({
      ...fields,
      count: String(value.changes[index].rows.length),
    })),
  };
  expect(check(shape)).toEqual([]);
  // A packet is stored as JSON between its approval and its run.
  const operation = JSON.parse(JSON.stringify(await grantedOperation(connector, shape, {})));
  const result = await execute(connector, operation);
  expect(result).toEqual({ ok: true, value: { changes: operation.packet.changes, effect: value.effect } });
  return result.value.effect;
}

for (const { name, available, open } of DATABASES) {
  describe.skipIf(!available)(name, () => {
    test('a write and then its revert give back the original table', async () => {
      const database = await open();
      await database.exec(TABLE);
      const restores = async ({ rows, steps, form }) => {
        const literals = rows.map((values) => `(${Object.values(values).map(sqlLiteral).join(', ')})`);
        await database.exec(`DELETE FROM covers; INSERT INTO covers VALUES ${literals.join(', ')}`);
        const original = await database.rows('covers');

        const written = await write(database.connector, steps, form);
        if (written.rows.length > 0) await revert(database.connector, written, form);
        expect(await database.rows('covers')).toEqual(original);
      };
      await fc.assert(fc.asyncProperty(scenario, restores), { numRuns: 40 });
    });
  });
}
