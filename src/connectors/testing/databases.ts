import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { dropDatabase, freshDatabaseUrl, hasPostgres } from '#testing/postgres.ts';
import { createConnector } from '../index.ts';

export const PASSWORD = 'p@ss/w0rd-of-the-test';

function sqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-target-'));
  const file = join(folder, 'target.db');
  const database = new Database(file).defaultSafeIntegers();
  return {
    settings: { kind: 'sqlite', file },
    downSettings: { kind: 'sqlite', file: join(folder, 'missing.db') },
    exec: async (sql) => void database.exec(sql),
    select: async (sql) => database.prepare(sql).all(),
    rows: async (table) => database.prepare(`SELECT * FROM ${table} ORDER BY 1`).all(),
    async close() {
      database.close();
      rmSync(folder, { recursive: true });
    },
  };
}

async function postgres() {
  const url = new URL(await freshDatabaseUrl());
  url.password = encodeURIComponent(PASSWORD);
  const client = new pg.Client(url.href);
  await client.connect();
  return {
    settings: { kind: 'postgres', url_env: 'TARGET_URL' },
    downSettings: { kind: 'postgres', url_env: 'DOWN_URL' },
    // The server quotes the name of a missing database, which here is the password.
    environment: { TARGET_URL: url.href, DOWN_URL: url.href.replace(url.pathname, `/${PASSWORD}`) },
    exec: async (sql) => void (await client.query(sql)),
    select: async (sql) => (await client.query(sql)).rows,
    rows: async (table) => (await client.query(`SELECT t::text FROM ${table} t ORDER BY 1`)).rows,
    close: () => client.end().then(() => dropDatabase(url.href)),
  };
}

/** An empty database for one test, with a way in that bypasses the connector. */
async function open(create, overrides) {
  const database = await create();
  const connect = (settings) =>
    createConnector({ name: 'policy-db', ...settings, ...overrides }, database.environment);
  const connector = connect(database.settings);
  onTestFinished(async () => {
    await connector.close();
    await database.close();
  });
  return { ...database, connector, unreachable: connect(database.downSettings) };
}

export const DATABASES = [
  { name: 'SQLite', available: true, open: (overrides) => open(sqlite, overrides) },
  { name: 'PostgreSQL', available: hasPostgres, open: (overrides) => open(postgres, overrides) },
];

export const POLICIES = `
  CREATE TABLE policies (id bigint PRIMARY KEY, holder text NOT NULL, premium text, renews_on date);
  INSERT INTO policies VALUES
    (1041, 'Imani Okafor', '4125.00', '2027-03-01'),
    (1042, 'Tomas Lindqvist', '4125.00', NULL),
    (9007199254740993, 'Wharf Lane Bakery', '980.10', '2027-06-30');`;
