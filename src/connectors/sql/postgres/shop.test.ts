import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { numbered } from '#core/review/groups.ts';
import { reviewEffect } from '#core/review/review.ts';
import { shapeOf, whereId } from '#core/writes/testing/examples.ts';
import { hasPostgres } from '#testing/postgres.ts';
import { execute, grantedOperation } from '#connectors/conformance-steps.ts';
import { createConnector } from '#connectors/index.ts';
import { openShop, SHOP_TABLES } from '#connectors/testing/shop.ts';
import { refusalOf, revert, run, sqlOperation, summaryOf, writeSql } from '#connectors/testing/writes.ts';

const connect = ({ url }, settings = {}) =>
  createConnector(
    { kind: 'postgres', name: 'policy-db', url_env: 'SHOP', tables: SHOP_TABLES, ...settings },
    { SHOP: url },
  );

async function shopFor(settings) {
  const shop = await openShop();
  onTestFinished(shop.close);
  return { ...shop, connector: connect(shop, settings) };
}

const marksOf = ({ rows }) =>
  [
    ...new Set(
      rows.flatMap(({ table, set_when_run = [] }) => set_when_run.map((column) => `${table}.${column}`)),
    ),
  ].sort();
const AUDIT_MARKS = ['audit_log.at', 'audit_log.id'];

describe.skipIf(!hasPostgres)('a shop on PostgreSQL', () => {
  test.each([
    {
      sql: 'DELETE FROM customers WHERE id = 1',
      effect: [
        ...[
          'addresses delete cascade 1',
          'audit_log insert trigger 1',
          'customers delete step 1',
          'customers update cascade 1',
        ],
        ...[
          'order_lines delete cascade 3',
          'orders delete cascade 2',
          'reviews update cascade 1',
          'shipments delete cascade 1',
        ],
        'stock update trigger 2',
      ],
      marks: [...AUDIT_MARKS, 'customers.updated_at'],
      leaves: ['audit_log', 'customers'],
    },
    {
      sql: 'UPDATE order_lines SET quantity = 9 WHERE order_id = 3',
      effect: ['order_lines update step 1', 'orders update trigger 1', 'stock update trigger 1'],
    },
    {
      sql: `WITH made AS (INSERT INTO orders (customer_id) VALUES (3) RETURNING id)
        INSERT INTO order_lines SELECT id, n, 'MUG', n FROM made, generate_series(1, 2) n`,
      effect: ['order_lines insert step 2', 'orders insert step 1', 'stock update trigger 1'],
      marks: ['order_lines.order_id', 'orders.id'],
    },
    {
      sql: "INSERT INTO customers (name) VALUES ('Zoë; --'), ('Zoë; --') RETURNING id; -- twins",
      effect: ['audit_log insert trigger 2', 'customers insert step 2'],
      marks: [
        ...AUDIT_MARKS,
        'audit_log.new_row',
        'customers.created_at',
        'customers.id',
        'customers.updated_at',
      ],
      leaves: ['audit_log'],
    },
    {
      sql: "INSERT INTO coupons (code) VALUES ('TEN')",
      effect: ['coupons insert step 1'],
      marks: ['coupons.id', 'coupons.issued_on'],
    },
    {
      sql: 'DELETE FROM categories WHERE id = 1',
      effect: ['categories delete cascade 2', 'categories delete step 1', 'products update cascade 2'],
    },
    { sql: 'DELETE FROM payments', effect: ['card_payments delete step 1', 'payments delete step 1'] },
    { sql: "UPDATE shipments SET region = 'south' WHERE id = 1", effect: ['shipments update step 1'] },
    { sql: 'DELETE FROM shipments_north', effect: ['shipments delete step 1'] },
    {
      sql: "UPDATE products SET sku = 'PAN' WHERE sku = 'WOK'",
      effect: ['order_lines update cascade 2', 'products update step 1', 'stock update cascade 1'],
    },
    {
      sql: `INSERT INTO products AS p (sku, price) VALUES ('MUG', 6), ('JUG', 7) ON CONFLICT (sku) DO UPDATE SET price = excluded.price;
        UPDATE products p SET price = p.price + 1 FROM stock s WHERE s.sku = p.sku AND s.on_hand IS DISTINCT FROM 10`,
      effect: ['products insert step 1', 'products update step 1'],
    },
    { sql: "UPDATE tickets SET subject = 'Seen'", effect: ['tickets update step 1'] },
    {
      sql: "INSERT INTO page_views VALUES ('{}', '/')",
      effect: ['page_views insert step 1'],
      leaves: ['page_views'],
    },
  ])('shows, runs and reverts $sql', async ({ sql, effect, marks = [], leaves = [] }) => {
    const { connector, dump } = await shopFor();
    const [untouched, original] = [await dump(), await dump('updated_at')];
    const operation = await sqlOperation(connector, sql);
    expect(await dump()).toEqual(untouched);
    expect(summaryOf(operation.shown)).toEqual(effect);
    expect(operation.shown.unseen).toEqual([]);
    expect(marksOf(operation.shown)).toEqual(marks);
    expect(operation.shown.revert_leaves.map(({ table }) => table).sort()).toEqual(leaves);

    const done = await run(connector, operation);
    expect(await dump()).not.toEqual(untouched);
    if (leaves.includes('page_views')) return;
    const { stays } = await revert(connector, done);
    expect(stays.map(({ table }) => table).sort()).toEqual(leaves);
    expect({ ...(await dump('updated_at')), audit_log: [] }).toEqual(original);
  });

  test('shows what a trigger makes of a value, and rolls back when it would make something else', async () => {
    const { connector, sql, dump } = await shopFor();
    const operation = await sqlOperation(connector, "UPDATE products SET price = 110 WHERE sku = 'WOK'");
    await sql(`CREATE FUNCTION dearer() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN UPDATE products SET price = 900 WHERE sku = NEW.sku; RETURN NULL; END $$;
      CREATE CONSTRAINT TRIGGER dearer AFTER UPDATE ON products DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.price = 110) EXECUTE FUNCTION dearer()`);
    const before = await dump();
    expect((await execute(connector, operation)).refusal.reason).toBe(
      'products (sku WOK) would not be as shown: price would be "900.00", not "110.00".',
    );
    expect(await dump()).toEqual(before);
    const again = await sqlOperation(connector, "UPDATE products SET price = 110 WHERE sku = 'WOK'");
    expect(again.shown.rows[0].after.price).toBe('900.00');
  });

  test('refuses a cascade into a table that the connector does not list', async () => {
    const { connector } = await shopFor({ tables: SHOP_TABLES.filter((name) => name !== 'addresses') });
    expect(await refusalOf(connector, 'DELETE FROM customers WHERE id = 2')).toEqual({
      code: 'out_of_scope',
      reason:
        'A cascade would update or delete a row of addresses, a table that this connector may not touch.',
    });
  });

  test('names what it cannot see, and holds the write to its count', async () => {
    const { connector, sql, role } = await shopFor();
    await sql(`REVOKE SELECT ON addresses FROM ${role}`);
    const operation = await sqlOperation(connector, 'DELETE FROM customers WHERE id = 2');
    const unseen = { table: 'addresses', rows: 1, why: "The connector's role may not read this table." };
    expect(operation.shown.unseen).toEqual([unseen]);
    expect(operation.shown.revert_leaves).toContainEqual(unseen);
    await sql('INSERT INTO addresses (customer_id) VALUES (2)');
    expect((await execute(connector, operation)).refusal.reason).toBe(
      'Triggers or cascades on addresses change 2 rows unseen, not 1 row.',
    );

    const hidden = await sqlOperation(connector, "INSERT INTO tickets (tenant) VALUES ('ours'), ('theirs')");
    expect(summaryOf(hidden.shown)).toEqual(['tickets insert step 1']);
    expect(hidden.shown.unseen).toMatchObject([{ table: 'tickets', rows: 1 }]);
    await run(connector, hidden);
  });

  test.each([
    ['tags', [], 'last_seen_at is "2027-01-01 00:00:00+00", not null'],
    ['tags', ['customers.last_seen_at'], undefined],
    ['last_seen_at', ['customers.last_seen_at'], 'last_seen_at is'],
  ])(
    'a write that reads %s, with %j volatile, while last_seen_at moves',
    async (read, volatile_columns, reason) => {
      const { connector, sql } = await shopFor({ volatile_columns });
      const operation = await sqlOperation(
        connector,
        `UPDATE customers SET name = 'Ada' WHERE id = 1 OR ${read} IS NULL AND false`,
      );
      await sql("UPDATE customers SET last_seen_at = '2027-01-01 00:00Z'");
      expect((await execute(connector, operation)).refusal?.reason).toEqual(
        reason && expect.stringContaining(reason),
      );
    },
  );

  test.each(['Pacific/Kiritimati', 'Etc/GMT+12'])(
    "writes in the role's own time zone, %s, and date style",
    async (zone) => {
      const { connector, sql, role } = await shopFor();
      await sql(`ALTER ROLE ${role} SET timezone = '${zone}'; ALTER ROLE ${role} SET datestyle = 'SQL, DMY'`);
      const [{ today }] = await sql(`SELECT (now() AT TIME ZONE '${zone}')::date::text AS today`);
      const { rows } = await writeSql(
        connector,
        "INSERT INTO coupons (code, issued_on) VALUES ('A', DEFAULT), ('B', '02/03/2027')",
      );
      expect(Object.fromEntries(rows.map(({ after }) => [after.code, after.issued_on]))).toEqual({
        A: today,
        B: '2027-03-02',
      });
    },
  );

  test('raises no warning on everyday writes, whatever its clocks and audit trigger add', async () => {
    const { connector } = await shopFor();
    for (const sql of [
      "UPDATE customers SET name = 'Ada King' WHERE id = 1",
      "UPDATE customers SET email = 'wei@example.org' WHERE id = 3",
      "INSERT INTO customers (name, email) VALUES ('Noor Haddad', 'noor@example.org')",
      'UPDATE order_lines SET quantity = 2 WHERE order_id = 3',
      "UPDATE products SET price = 5.50 WHERE sku = 'MUG'",
      "INSERT INTO coupons (code) VALUES ('SPRING')",
      'DELETE FROM addresses WHERE id = 2',
      'DELETE FROM orders WHERE id = 2',
    ]) {
      const { packet, shown } = await sqlOperation(connector, sql);
      const { findings } = reviewEffect(packet.effect, numbered(shown.rows), {
        at: new Date().toISOString(),
      });
      expect
        .soft(
          findings.flatMap(({ level, text }) => (level === 'warning' ? text : [])),
          sql,
        )
        .toEqual([]);
    }
  });

  test('needs no more than SELECT and INSERT, or grants on columns', async () => {
    const { connector, sql, role } = await shopFor();
    await sql(`REVOKE ALL ON reviews, addresses FROM ${role}; GRANT SELECT, INSERT ON reviews TO ${role};
      GRANT SELECT (id, line), UPDATE (line) ON addresses TO ${role}`);
    const insert = shapeOf([{ action: 'insert', table: 'reviews', values: { stars: 4 } }]);
    const added = await run(connector, await grantedOperation(connector, insert, {}));
    expect(added.revert_leaves).toEqual([{ table: 'reviews', rows: 1, why: 'The added rows stay.' }]);
    expect(await sql('SELECT id::text FROM reviews WHERE stars = 4')).toEqual([added.rows[0].key]);
    // The application's own next insert does not collide.
    await sql('INSERT INTO reviews (stars) VALUES (1)');

    const update = shapeOf([
      { action: 'update', table: 'addresses', values: { line: '9 Quay St' }, where: whereId(1) },
    ]);
    const changed = await run(connector, await grantedOperation(connector, update, {}));
    expect(changed).toMatchObject({ unseen: [], rows: [{ after: { id: '1', line: '9 Quay St' } }] });
    await revert(connector, changed);
    expect(await sql('SELECT line FROM addresses WHERE id = 1')).toEqual([{ line: '1 Quay St' }]);
    expect((await connector.probe()).problems).toEqual([
      'The role lacks INSERT and DELETE on addresses.',
      'The role lacks UPDATE and DELETE on reviews.',
    ]);
  });

  test('shows a large value that stays by its size and hash, and still binds it', async () => {
    const { connector, sql } = await shopFor();
    await sql("UPDATE customers SET photo = convert_to(repeat('x', 300000), 'UTF8') WHERE id = 3");
    const rename = () => sqlOperation(connector, "UPDATE customers SET name = 'Wei Chen' WHERE id = 3");
    const operation = await rename();
    expect(operation.shown.rows[0]).toMatchObject({
      digested: ['photo'],
      after: { photo: expect.stringMatching(/^sha256:[\da-f]{64} \(300000 bytes\)$/) },
    });
    await sql("UPDATE customers SET photo = convert_to(repeat('y', 300000), 'UTF8') WHERE id = 3");
    expect((await execute(connector, operation)).refusal.code).toBe('rows_changed');
    await revert(connector, await run(connector, await rename()));
    expect(await sql('SELECT name, length(photo) FROM customers WHERE id = 3')).toEqual([
      { name: '陈伟', length: 300000 },
    ]);
  });
});

describe.skipIf(!hasPostgres)('what an agent may send to PostgreSQL', () => {
  let shop, connector, original;
  beforeAll(async () => {
    shop = await openShop();
    // The allow-list must hold by itself, whatever the role may do.
    await shop.sql(`ALTER ROLE ${shop.role} SUPERUSER`);
    connector = connect(shop, { functions: ['net_of'] });
    original = await shop.dump();
  });
  afterAll(() => shop.close());

  const setStars = (value) => `UPDATE reviews SET stars = ${value}`;
  test.each([
    ['DROP TABLE reviews', 'DROP is not allowed. Only rows can be changed'],
    ['DELETE FROM reviews; ALTER TABLE reviews ADD x int', 'ALTER is not allowed'],
    ['TRUNCATE reviews', 'Send DELETE'],
    ['DO $$ BEGIN DELETE FROM reviews; COMMIT; END $$', 'DO is not allowed. Send INSERT'],
    ['COPY reviews TO STDOUT', 'COPY is not allowed'],
    ['CALL anything()', 'CALL is not allowed'],
    ['SET ROLE postgres', 'SET is not allowed'],
    ['DELETE FROM reviews; COMMIT', 'already run as one transaction'],
    ["DELETE FROM reviews /* /* */ ' */ ; COMMIT -- '", 'A semicolon inside a nested comment is not allowed'],
    [
      'WITH x AS (SELECT 1) MERGE INTO reviews USING x ON true WHEN MATCHED THEN DELETE',
      'MERGE is not allowed',
    ],
    ['SELECT * INTO copied FROM reviews', 'SELECT INTO is not allowed'],
    ['SELECT 1 FROM reviews FOR UPDATE', 'FOR UPDATE or FOR SHARE is not allowed'],
    ['DELETE FROM reviews WHERE CURRENT OF page', 'CurrentOfExpr is not allowed'],
    [setStars("setval('reviews_id_seq', 1)"), 'The function setval is not allowed'],
    [setStars("length(query_to_xml('TABLE salaries', true, true, '')::text)"), 'query_to_xml'],
    [setStars("length(pg_catalog.pg_read_file('PG_VERSION'))"), 'pg_catalog.pg_read_file'],
    [setStars("length(set_config('role', 'postgres', false))"), 'set_config'],
    [setStars("length(('PG_VERSION'::text).pg_read_file)"), 'pg_read_file'],
    ["SELECT f.pg_read_file FROM lower('PG_VERSION') f", 'pg_read_file'],
    ['SELECT c.raise_salaries FROM customers c', 'raise_salaries'],
    [setStars('upper(1)'), 'The function upper, which this statement would call, is not allowed'],
    [setStars('public.upper(1)'), 'public.upper'],
    ['SELECT * FROM generous', 'The view generous cannot be read. The function raise_salaries'],
    ['SELECT 1259::regclass', 'The type regclass is not allowed'],
    ['SELECT * FROM pg_authid', 'may not touch the table pg_authid'],
    ['SELECT * FROM information_schema.tables', 'may not touch the table information_schema.tables'],
    [setStars('(SELECT amount FROM salaries)'), 'may not touch the table salaries'],
    [setStars('(SELECT amount FROM payroll)'), 'The view payroll cannot be read'],
    [setStars('1 FROM public.SALARIES'), 'may not touch the table salaries'],
    [
      'WITH gone AS (DELETE FROM salaries RETURNING 1) SELECT * FROM gone',
      'may not touch the table salaries',
    ],
    ['WITH salaries AS (SELECT 1) DELETE FROM salaries', 'may not touch the table salaries'],
    ['WITH salaries AS (SELECT * FROM salaries) SELECT * FROM salaries', 'may not touch the table salaries'],
    [
      'SELECT * FROM (WITH salaries AS (SELECT 1) TABLE salaries) a, salaries',
      'may not touch the table salaries',
    ],
    ['SELECT 1 UNION SELECT amount FROM salaries', 'may not touch the table salaries'],
    ['DELETE FROM reviews RETURNING (SELECT amount FROM salaries)', 'may not touch the table salaries'],
    ['DELETE FROM open_orders', 'Write to the table behind it'],
    ['DELETE FROM page_views', 'page_views has no primary key'],
    ['DELETE FORM reviews', 'syntax error at or near "FORM"'],
  ])('refuses %s', async (sql, reason) => {
    expect((await refusalOf(connector, sql)).reason).toContain(reason);
    expect((await connector.read({ sql })).ok).toBe(false);
    expect(await shop.dump()).toEqual(original);
  });

  test.each([
    [setStars('(random() * 1e9)::int'), 'reviews.stars gets another value each time'],
    [
      'INSERT INTO reviews (stars) SELECT n FROM generate_series(1, 2000000) n',
      'It would change 2,000,000 rows, above the limit of 50,000 rows',
    ],
  ])('refuses the write %s', async (sql, reason) => {
    expect((await refusalOf(connector, sql)).reason).toContain(reason);
  });

  test.each([
    [
      'SELECT count(*), sum(total) FROM open_orders',
      [{ count: '2', sum: '105.00' }],
      ['id', 'total', 'state'],
    ],
    [
      "SELECT c.name, a.id, c.id FROM customers c JOIN addresses a ON a.customer_id = c.id WHERE 'vip' = ANY (tags)",
      [{ name: 'Ada Okafor', id: '1', 'id:3': '1' }],
      ['id', 'name', 'tags', 'customer_id'],
    ],
    [
      "SELECT net_of(gross), details ->> 'cm' AS cm FROM products WHERE sku LIKE 'W%'",
      [{ net_of: '100.00', cm: '30' }],
      ['sku', 'gross', 'details'],
    ],
    ['SELECT r::text FROM reviews r ORDER BY 1 LIMIT 1', [{ r: '(1,1,5)' }], ['id', 'customer_id', 'stars']],
  ])('reads %s', async (sql, value, columns) => {
    expect(await connector.read({ sql })).toEqual({ ok: true, value });
    expect((await connector.inspect({ sql })).value.columns).toEqual(columns);
  });

  test('reads a table whose first column has no order, and refuses a read that would write or not fit', async () => {
    const where = [{ column: 'path', is: '=', value: '/woks' }];
    expect((await connector.read({ table: 'page_views', where })).value).toEqual([
      { visit: '{"from": "mail"}', path: '/woks' },
    ]);
    expect(
      (await connector.read({ sql: 'WITH d AS (DELETE FROM reviews RETURNING 1) TABLE d' })).refusal.code,
    ).toBe('not_allowed');
    expect(
      (await connector.read({ sql: "SELECT repeat('x', 1000000) FROM generate_series(1, 100)" })).refusal
        .code,
    ).toBe('too_large');
  });

  test('judges a partition as its table too, and describes the schema', async () => {
    expect((await connector.inspect({ sql: 'TABLE shipments_north' })).value.tables).toEqual([
      'shipments_north',
      'shipments',
    ]);
    const tables = (await connector.schema()).value;
    expect(tables.filter(({ in_reach }) => !in_reach).map(({ name }) => name)).toEqual([
      'audit_log',
      'salaries',
    ]);
    expect(tables.find(({ name }) => name === 'orders')).toMatchObject({
      key: ['id'],
      columns: [
        { numbered: true },
        {},
        { labels: ['open', 'paid', 'shipped', 'cancelled'] },
        { type: 'numeric(10,2)' },
      ],
      foreign_keys: [
        { columns: ['customer_id'], table: 'customers', references: ['id'], on_delete: 'cascade' },
      ],
    });
    expect((await connect(shop, { tables: ['Orders'] }).probe()).problems).toEqual([
      'There is no table named Orders. There is one named orders.',
    ]);
  });
});
