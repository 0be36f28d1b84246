import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { premiumArguments, premiumShape, shapeOf, whereId } from '#core/writes/testing/examples.ts';
import { execute, grantedOperation } from '../conformance-steps.ts';
import { DATABASES, POLICIES } from '../testing/databases.ts';
import { revert, revertOperation } from '../testing/writes.ts';
import { SILENCE_MS } from './keep-alive.ts';

const update = (fields) => ({
  action: 'update',
  values: { premium: '1.00' },
  where: whereId(1041),
  ...fields,
});
const overcharged = [{ column: 'premium', is: '=', value: '4125.00' }];

for (const { name, available, open } of DATABASES) {
  describe.skipIf(!available)(name, () => {
    async function policies(settings) {
      const database = await open(settings);
      await database.exec(POLICIES);
      return database;
    }

    test('reads a 64-bit id, a decimal and a date digit for digit', async () => {
      const { connector } = await policies();
      expect((await connector.read({ table: 'policies', where: whereId('9007199254740993') })).value).toEqual(
        [{ id: '9007199254740993', holder: 'Wharf Lane Bakery', premium: '980.10', renews_on: '2027-06-30' }],
      );
      expect((await connector.read({ table: 'policies', where: whereId('9007199254740992') })).value).toEqual(
        [],
      );
    });

    test.each([
      [
        "UPDATE policies SET renews_on = '2028-01-01' WHERE id = 1042",
        'policies (id 1042) has changed: renews_on is "2028-01-01", not null.',
      ],
      ['DELETE FROM policies WHERE id = 1041', 'policies (id 1041) is gone or no longer matches.'],
      [
        "INSERT INTO policies VALUES (7, 'New', '4125.00', NULL)",
        'policies (id 7) was not among the rows that were shown.',
      ],
    ])('rolls back after %s', async (sql, reason) => {
      const { connector, exec, rows } = await policies();
      const operation = await grantedOperation(
        connector,
        shapeOf([update({ where: overcharged, count: '2' })]),
        {},
      );
      await exec(sql);
      const before = await rows('policies');
      expect((await execute(connector, operation)).refusal).toMatchObject({ code: 'rows_changed', reason });
      expect(await rows('policies')).toEqual(before);
    });

    test.each([
      ['none', "holder = 'Renamed' WHERE id = 1041"],
      ['partial', "premium = '412.50' WHERE id = 1041"],
      ['all', "premium = '412.50' WHERE id < 2000"],
      ['unknown', "premium = '9.99' WHERE id = 1042"],
    ])('answers %s after SET %s', async (answer, assignment) => {
      const { connector, exec } = await policies();
      const operation = await grantedOperation(connector, premiumShape, premiumArguments);
      await exec(`UPDATE policies SET ${assignment}`);
      expect((await connector.whatLanded(operation)).answer).toBe(answer);
    });

    test('waits for a transaction in flight before it says what landed', async () => {
      const { connector } = await policies();
      const shape = shapeOf([{ action: 'insert', values: { id: 7, holder: 'New' } }], { form: 'B' });
      const operation = await grantedOperation(connector, shape, {});
      const { value: lease } = await connector.beginLeasedWrite(operation);
      await connector.applyUnderLease(lease);
      const landed = connector.whatLanded(operation);
      await connector.probe();
      await connector.verifyUnderLease(lease);
      const { value } = await connector.commitLease(lease);
      expect(await landed).toEqual({ answer: 'all', ...value });
    });

    test.each([
      ['keeps a transaction open while its server waits', (ms) => setTimeout(ms), { ok: true }, '1.00'],
      [
        'has the database end the transaction of a server that stands still',
        (ms) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
        { refusal: { code: 'unreachable' } },
        '4125.00',
      ],
    ])('%s', async (_, pass, expected, premium) => {
      const { connector, select } = await policies();
      const operation = await grantedOperation(connector, shapeOf([update()], { form: 'A' }), {});
      const passPointOfNoReturn = async () => pass(SILENCE_MS * 1.3);
      expect(await connector.writeCollapsed({ ...operation, passPointOfNoReturn })).toMatchObject(expected);
      expect(await select('SELECT premium FROM policies WHERE id = 1041')).toEqual([{ premium }]);
    });

    test('commits no lease that it has not verified', async () => {
      const { connector } = await policies();
      const operation = await grantedOperation(connector, shapeOf([update()], { form: 'B' }), {});
      const { value: lease } = await connector.beginLeasedWrite(operation);
      await connector.applyUnderLease(lease);
      expect((await connector.commitLease(lease)).ok).toBe(false);
      expect((await connector.whatLanded(operation)).answer).toBe('none');
    });

    test.each([
      [{ table: 'POLICIES' }, 'no table named POLICIES'],
      [{ table: 'public.policies' }, 'no table named public.policies'],
      [{ table: 'policies"; DROP TABLE policies; --' }, 'no table named'],
      [{ values: { Premium: '1' } }, 'no stored column Premium'],
      [{ values: { holder: null } }, /not.null/i],
      [{ key: ['premium'], values: { holder: 'X' } }, 'not exactly one row'],
      [{ action: 'insert', values: { id: 1041, holder: 'X' } }, 'policies (id 1041) already exists'],
    ])('refuses the step %j', async (fields, reason) => {
      const { connector } = await policies();
      expect((await connector.dryRun(shapeOf([update(fields)]).steps)).refusal.reason).toMatch(reason);
    });

    test('keeps to its tables and to the row limit', async () => {
      const { connector, exec } = await policies({ tables: ['covers'] });
      await exec(`CREATE TABLE covers (id integer PRIMARY KEY);
        INSERT INTO covers VALUES ${Array.from({ length: 501 }, (_, id) => `(${id})`).join()}`);
      const where = [{ column: 'id', is: '>=', value: 0 }];
      expect((await connector.read({ table: 'policies', where })).refusal.code).toBe('out_of_scope');
      expect((await connector.read({ table: 'covers', where })).refusal.code).toBe('too_large');
    });

    test('shows the rows of a cascade, and refuses when they have grown', async () => {
      const { connector, exec } = await policies();
      await exec(`CREATE TABLE covers (id integer PRIMARY KEY, policy_id bigint REFERENCES policies ON DELETE CASCADE);
        INSERT INTO covers VALUES (1, 1041), (2, 1041)`);
      const operation = await grantedOperation(
        connector,
        shapeOf([{ action: 'delete', where: whereId(1041) }]),
        {},
      );
      expect(operation.packet.changes[0].indirect).toBe(2);
      await exec('INSERT INTO covers VALUES (3, 1041)');
      expect((await execute(connector, operation)).refusal.reason).toBe(
        'covers (id 3) was not among the rows that were shown.',
      );
    });

    test('restores bytes and an identity, and leaves a generated column to the database', async () => {
      const { connector, exec, rows } = await open();
      const [id, blob, bytes] =
        name === 'SQLite' ? ['', 'blob', "x'00ff'"] : ['GENERATED ALWAYS AS IDENTITY', 'bytea', "'\\x00ff'"];
      await exec(`CREATE TABLE policies (id integer ${id} PRIMARY KEY, scan ${blob}, size integer GENERATED ALWAYS AS (length(scan)) STORED);
        INSERT INTO policies (scan) VALUES (${bytes})`);
      const original = await rows('policies');
      const operation = await grantedOperation(
        connector,
        shapeOf([{ action: 'delete', where: whereId(1) }]),
        {},
      );
      await revert(connector, (await execute(connector, operation)).value.effect);
      expect(await rows('policies')).toEqual(original);
    });

    test("a revert's dry run shows which rows changed after the write", async () => {
      const { connector, exec } = await policies();
      const operation = await grantedOperation(connector, premiumShape, premiumArguments);
      const { effect } = (await execute(connector, operation)).value;
      await exec("UPDATE policies SET holder = 'Renamed' WHERE id = 1042");
      await expect(revertOperation(connector, effect)).rejects.toThrow(
        'policies (id 1042) has changed: holder is "Renamed", not "Tomas Lindqvist".',
      );
    });
  });
}

test('SQLite: refuses a value whose type its column would not give back', async () => {
  const { connector, exec } = await DATABASES[0].open();
  await exec(
    'CREATE TABLE policies (id integer PRIMARY KEY, premium); INSERT INTO policies VALUES (1041, 5)',
  );
  expect((await connector.dryRun(shapeOf([update()]).steps)).refusal.code).toBe('inexact_value');
});
