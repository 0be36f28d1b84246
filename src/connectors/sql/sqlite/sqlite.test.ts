import { expect, test } from 'vitest';
import { execute } from '#connectors/conformance-steps.ts';
import { DATABASES } from '#connectors/testing/databases.ts';
import { refusalOf, revert, run, sqlOperation, summaryOf, writeSql } from '#connectors/testing/writes.ts';

async function open(schema, settings) {
  const database = await DATABASES[0].open(settings);
  await database.exec(schema);
  return database;
}

test.each([
  ['UNIQUE ON CONFLICT REPLACE', "INSERT INTO people VALUES (2, 'ADA')"],
  ['UNIQUE', "INSERT OR REPLACE INTO people VALUES (2, 'ada')"],
])('shows and restores the row that is replaced under %s', async (constraint, sql) => {
  const { connector, rows } =
    await open(`CREATE TABLE people (id integer PRIMARY KEY, name text COLLATE NOCASE ${constraint});
    CREATE TABLE pets (id integer PRIMARY KEY, owner integer REFERENCES PEOPLE ON DELETE CASCADE);
    INSERT INTO people VALUES (1, 'ada'); INSERT INTO pets VALUES (1, 1)`);
  const original = [await rows('people'), await rows('pets')];
  const effect = await writeSql(connector, sql);
  expect(summaryOf(effect)).toEqual([
    'people delete step 1',
    'people insert step 1',
    'pets delete cascade 1',
  ]);
  await revert(connector, effect);
  expect([await rows('people'), await rows('pets')]).toEqual(original);
});

test.each([
  ['text', "CAST(x'e9ff' AS text)", false],
  ['text', "'\uFFFD'", true],
  ['any', "'007'", true],
  ['any', '7', false],
])(
  'a %s column that holds %s comes back the same, or is refused beforehand',
  async (type, value, isRestored) => {
    const { connector, rows } =
      await open(`CREATE TABLE notes (id integer PRIMARY KEY, body ${type}, seen integer) STRICT;
    INSERT INTO notes VALUES (1, ${value}, 0); CREATE VIEW exact AS SELECT typeof(body), hex(body), seen FROM notes`);
    const original = await rows('exact');
    await revert(connector, await writeSql(connector, 'UPDATE notes SET seen = 1'));
    if (isRestored) await revert(connector, await writeSql(connector, 'DELETE FROM notes'));
    else expect((await refusalOf(connector, 'DELETE FROM notes')).code).toBe('inexact_value');
    expect(await rows('exact')).toEqual(original);
  },
);

test('gives new rows their numbers and times when it runs, and carries them into what refers to them', async () => {
  const { connector, exec, rows } = await open(`
    CREATE TABLE orders (id integer PRIMARY KEY, note text, due text, made text DEFAULT current_timestamp);
    CREATE TABLE lines (id integer PRIMARY KEY, order_id integer REFERENCES orders, quantity integer);
    CREATE TABLE log (entry text);
    CREATE TRIGGER logged AFTER INSERT ON orders BEGIN INSERT INTO log VALUES (json_object('order', NEW.id)); END`);
  const operation = await sqlOperation(
    connector,
    "INSERT INTO orders (note, due) VALUES ('ours', datetime('now', '+30 days')); INSERT INTO lines VALUES (NULL, last_insert_rowid(), 1)",
  );
  expect(Object.fromEntries(operation.shown.rows.map((row) => [row.table, row.set_when_run]))).toEqual({
    orders: ['id', 'due', 'made'],
    lines: ['id', 'order_id'],
    log: ['entry'],
  });
  await exec("INSERT INTO orders (note) VALUES ('theirs')");
  const effect = await run(connector, operation);
  expect(await rows('lines')).toEqual([{ id: 1n, order_id: 2n, quantity: 1n }]);
  await revert(connector, effect);
  expect(await rows('orders')).toMatchObject([{ note: 'theirs' }]);
});

test('says that a full-text index changes unseen', async () => {
  const { connector } =
    await open(`CREATE TABLE notes (id integer PRIMARY KEY, body text); CREATE VIRTUAL TABLE words USING fts5(body);
    CREATE TRIGGER indexed AFTER INSERT ON notes BEGIN INSERT INTO words VALUES (NEW.body); END`);
  const operation = await sqlOperation(connector, "INSERT INTO notes VALUES (1, 'a note')");
  expect(operation.shown.unseen).toMatchObject([{ table: 'words', rows: null }]);
  expect((await execute(connector, operation)).ok).toBe(true);
});

test('stops a statement that never ends, and frees the file', async () => {
  const { connector, exec } = await open(
    'CREATE TABLE notes (id integer PRIMARY KEY); INSERT INTO notes VALUES (1)',
    { timeout_ms: 1500 },
  );
  const endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n';
  expect((await refusalOf(connector, `UPDATE notes SET id = (${endless})`)).code).toBe('timed_out');
  await exec('DELETE FROM notes');
});

test('refuses all that is not on the allow-list, and leaves the file as it was', async () => {
  const { connector, rows } = await open(
    `CREATE TABLE notes (id integer PRIMARY KEY, body text); CREATE TABLE salaries (amount integer PRIMARY KEY); CREATE TABLE log (entry text);
    CREATE VIEW payroll AS SELECT * FROM salaries; CREATE VIEW bodies AS SELECT body FROM notes;
    INSERT INTO notes VALUES (1, 'a'); INSERT INTO salaries VALUES (7);
    CREATE VIEW everything AS SELECT body FROM notes UNION ALL SELECT amount FROM salaries UNION ALL SELECT sql FROM sqlite_schema`,
    { tables: ['notes', 'log'] },
  );
  const original = await rows('everything');
  const outOfReach = /may not touch the table salaries/i;
  for (const [sql, reason] of [
    ['DROP TABLE notes', 'DROP is not allowed'],
    ["ATTACH ':memory:' AS other", 'ATTACH is not allowed'],
    ['VACUUM', 'VACUUM is not allowed'],
    ['PRAGMA foreign_keys = off', 'PRAGMA is not allowed'],
    ['DELETE FROM notes; COMMIT', 'already run as one transaction'],
    ["DELETE FROM notes AS ['] ; COMMIT --']", 'A semicolon inside a name in square brackets is not allowed'],
    ["UPDATE notes SET body = load_extension('x')", 'The function load_extension'],
    ['UPDATE notes SET body = "countersign_touch"(1, 0, 1)', 'The function countersign_touch'],
    ['SELECT * FROM sqlite_schema', 'may not touch the table sqlite_schema'],
    ["SELECT * FROM pragma_table_info('salaries')", 'may not touch the table pragma_table_info'],
    ['SELECT * FROM dbstat', 'may not touch the table dbstat'],
    ['SELECT * FROM temp.notes', 'may not touch the table temp.notes'],
    ['UPDATE notes SET body = (SELECT amount FROM [SALARIES])', outOfReach],
    ['SELECT * FROM (notes, (main.salaries))', outOfReach],
    ['DELETE FROM notes WHERE 7 NOT IN salaries', outOfReach],
    ["SELECT * FROM 'salaries'", /may not touch|cannot be read/],
    ["DELETE FROM notes WHERE 7 IN 'salaries'", /may not touch|cannot be read/],
    ['DELETE FROM notes WHERE 7 IN salaries + 0', /may not touch/],
    ['SELECT * FROM payroll', outOfReach],
    ['WITH salaries AS (SELECT 1) DELETE FROM salaries', outOfReach],
    ['SELECT * FROM (WITH salaries AS (SELECT 1) SELECT * FROM salaries), salaries', outOfReach],
    ['SELECT 1 UNION SELECT amount FROM salaries', outOfReach],
    ['DELETE FROM log', 'log has no primary key'],
    ['DELETE FROM notes WHERE id = = 1', 'at line 1, column 30'],
  ]) {
    expect((await refusalOf(connector, sql))?.reason, sql).toMatch(reason);
    expect((await connector.read({ sql })).ok, sql).toBe(false);
  }
  expect(await rows('everything')).toEqual(original);
  const sql = 'SELECT count(*) AS n, upper(BODY) AS body FROM bodies';
  expect((await connector.read({ sql })).value).toEqual([{ n: '1', body: 'A' }]);
  expect((await connector.inspect({ sql })).value).toMatchObject({
    tables: ['bodies', 'notes'],
    columns: ['body'],
  });
});

test.each(['SELECT id 🎉 FROM people', `${'a'.repeat(39)}𐐀 1`])(
  'refuses %s in words that can be hashed',
  async (sql) => {
    const { connector } = await open('CREATE TABLE people (id integer PRIMARY KEY)');
    const { refusal } = await connector.read({ sql });
    expect([refusal.reason.isWellFormed(), refusal.reason]).toEqual([
      true,
      expect.stringContaining('\uFFFD'),
    ]);
  },
);
