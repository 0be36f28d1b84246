import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DATABASES } from '../testing/databases.ts';
import { revert, run, sqlOperation } from '../testing/writes.ts';

const TABLES = ['t0', 't1', 't2', 't3'];
const IDS = [1, 2, 3, 4, 5];
const RUNS = Number(process.env.RUNS ?? 25);

const small = fc.integer({ min: 0, max: 3 });
const anyTable = fc.constantFrom(...TABLES);
const table = (index) =>
  fc.record({
    // A table points at an earlier one, or at itself.
    parent: fc.constantFrom(...TABLES.slice(0, index + 1)),
    onDelete: fc.constantFrom('CASCADE', 'CASCADE', 'SET NULL', 'NO ACTION'),
    onUpdate: fc.constantFrom('CASCADE', 'SET NULL'),
    trigger: fc.constantFrom('none', 'none', 'audit', 'count', 'purge'),
    rows: fc.tuple(...IDS.map((id) => fc.tuple(fc.option(fc.integer({ min: 1, max: id })), small))),
  });
const condition = fc.oneof(
  fc.constantFrom(...IDS).map((id) => `id = ${id}`),
  small.map((n) => `n >= ${n}`),
  fc.tuple(anyTable, small).map(([other, n]) => `id IN (SELECT link FROM ${other} WHERE n <> ${n})`),
);
const statement = fc.oneof(
  fc.tuple(anyTable, condition).map(([name, where]) => `DELETE FROM ${name} WHERE ${where}`),
  fc
    .tuple(
      anyTable,
      fc.constantFrom(
        'n = n + 1',
        'n = 2',
        "note = note || 'é''s'",
        'link = 1',
        'link = NULL, n = 0',
        'id = id + 10',
      ),
      condition,
    )
    .map(([name, set, where]) => `UPDATE ${name} SET ${set} WHERE ${where}`),
  fc
    .tuple(anyTable, anyTable, condition)
    .map(
      ([to, from, where]) => `INSERT INTO ${to} SELECT id + 20, NULL, n, note FROM ${from} WHERE ${where}`,
    ),
  fc
    .tuple(anyTable, fc.integer({ min: 4, max: 7 }))
    .map(
      ([name, id]) =>
        `INSERT INTO ${name} VALUES (${id}, 2, 9, NULL) ON CONFLICT (id) DO UPDATE SET n = excluded.n`,
    ),
);
const scenario = fc.record({
  tables: fc.tuple(...TABLES.map((_name, index) => table(index))),
  statements: fc.array(statement, { minLength: 1, maxLength: 3 }),
});

/** Each gives the same result in whatever order the database visits rows. */
const TRIGGERS = {
  none: () => [],
  audit: (name) =>
    [
      ['DELETE', 'OLD'],
      ['UPDATE', 'NEW'],
      ['INSERT', 'NEW'],
    ].map(([event, row]) => [event, `INSERT INTO log VALUES ('${name} ${event} ' || ${row}.id)`]),
  count: () => [
    ['DELETE', 'UPDATE totals SET n = n - 1'],
    ['INSERT', 'UPDATE totals SET n = n + 1'],
  ],
  purge: () => [['DELETE', 'DELETE FROM cache WHERE id = OLD.id']],
};

function schemaOf(tables, isPostgres) {
  const trigger = (name, [event, body]) =>
    isPostgres
      ? `CREATE OR REPLACE FUNCTION ${name}_${event}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN NULL; END $$;
        CREATE TRIGGER ${name}_${event} AFTER ${event} ON ${name} FOR EACH ROW EXECUTE FUNCTION ${name}_${event}()`
      : `CREATE TRIGGER ${name}_${event} AFTER ${event} ON ${name} BEGIN ${body}; END`;
  return [
    ...(isPostgres ? [] : ['PRAGMA foreign_keys = off']),
    ...[...TABLES.toReversed(), 'log', 'totals', 'cache'].map((name) => `DROP TABLE IF EXISTS ${name}`),
    ...(isPostgres ? [] : ['PRAGMA foreign_keys = on']),
    'CREATE TABLE log (entry text); CREATE TABLE totals (id int PRIMARY KEY, n int); INSERT INTO totals VALUES (1, 0)',
    'CREATE TABLE cache (id int PRIMARY KEY); INSERT INTO cache VALUES (1), (3), (5)',
    ...tables.flatMap(({ parent, onDelete, onUpdate, rows, trigger: kind }, index) => [
      `CREATE TABLE t${index} (id int PRIMARY KEY, link int REFERENCES ${parent} ON DELETE ${onDelete} ON UPDATE ${onUpdate}, n int, note text)`,
      `INSERT INTO t${index} VALUES ${rows.map(([link, n], at) => `(${at + 1}, ${link}, ${n}, 'row ${at + 1}')`)}`,
      ...TRIGGERS[kind](`t${index}`).map((each) => trigger(`t${index}`, each)),
    ]),
  ].join(';\n');
}

const lineOf = (name, row) =>
  `${name} ${JSON.stringify(
    Object.keys(row)
      .sort()
      .map((column) => row[column]?.toString() ?? null),
  )}`;

/** The lines of `a` that are not in `b`, counting repeats. */
function without(a, b) {
  const spare = [...b];
  return a.filter((line) => !spare.includes(line) || !spare.splice(spare.indexOf(line), 1)).sort();
}

for (const { name, available, open } of DATABASES) {
  describe.skipIf(!available)(name, () => {
    test(
      'the effect is the difference between two full dumps, and a revert undoes all that it did not announce',
      async () => {
        const { connector, exec, select } = await open();
        const dump = async () => {
          const lines = [];
          for (const each of [...TABLES, 'log', 'totals', 'cache'])
            lines.push(...(await select(`SELECT * FROM ${each}`)).map((row) => lineOf(each, row)));
          return lines.sort();
        };
        const seen = { cascade: 0, trigger: 0, reverted: 0 };

        const agrees = async ({ tables, statements }) => {
          await exec(schemaOf(tables, name === 'PostgreSQL'));
          const sql = statements.join(';\n');
          const first = await dump();
          await exec('BEGIN');
          const direct = await exec(sql).then(dump, () => undefined);
          await exec('ROLLBACK');
          if (!direct)
            return void expect((await connector.dryRun([{ kind: 'statement', sql }])).refusal.code).toBe(
              'rejected',
            );

          const operation = await sqlOperation(connector, sql);
          const { rows, unseen, revert_leaves } = operation.shown;
          const [gone, added] = ['before', 'after'].map((side) =>
            rows.flatMap((row) => (row[side] ? lineOf(row.table, row[side]) : [])),
          );
          expect([without(gone, added), without(added, gone), unseen]).toEqual([
            without(first, direct),
            without(direct, first),
            [],
          ]);
          expect(await dump()).toEqual(first);
          const done = await run(connector, operation);
          expect(await dump()).toEqual(direct);
          for (const { cause } of rows) seen[cause] += 1;

          // Only the log, which has no key, may be announced.
          expect(revert_leaves.filter((gap) => gap.table !== 'log')).toEqual([]);
          if (rows.every((row) => row.table === 'log')) return;
          await revert(connector, done);
          const last = await dump();
          expect(last.filter((line) => !line.startsWith('log'))).toEqual(first);
          expect(last.length - first.length).toBe(revert_leaves[0]?.rows ?? 0);
          seen.reverted += 1;
        };
        await fc.assert(fc.asyncProperty(scenario, agrees), { numRuns: RUNS, endOnFailure: true });
        expect(Math.min(seen.cascade, seen.trigger, seen.reverted)).toBeGreaterThan(5);
      },
      RUNS * 10_000,
    );
  });
}
