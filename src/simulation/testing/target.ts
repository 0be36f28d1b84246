import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { effectOf } from '../../core/writes/effect.ts';
import { ensurePolicyDatabase } from '../../mock/targets/policy-database.ts';

/** The tables that the moves write to. */
const WATCHED = ['policies', 'covers'];
const SIDES = { insert: [null, 'new'], update: ['old', 'new'], delete: ['old', null] };

const asText = (row) =>
  row &&
  Object.entries(row)
    .sort()
    .map(([column, value]) => `${column}=${value}`)
    .join();
const describeChange = (table, before, after) => `${table}: ${asText(before)} -> ${asText(after)}`;

/** What a packet showed that it would do to each row, in the words of the audit trail. */
export function changesShownIn(packet) {
  return effectOf(packet)
    .rows.filter(({ table }) => WATCHED.includes(table))
    .map(({ table, before, after }) => describeChange(table, before, after));
}

/**
 * Makes the mock's policy database, with triggers that note every change to a row. Gives a reader of that
 * trail, which owes nothing to what the server says.
 */
export function auditedTarget(dataDir) {
  const file = join(dataDir, 'targets/policies.db');
  mkdirSync(join(dataDir, 'targets'));
  ensurePolicyDatabase(file);
  const database = new Database(file);
  onTestFinished(() => void database.close());

  database.exec('create table trail (name text, before text, after text)');
  for (const table of WATCHED) {
    const columns = database.pragma(`table_info(${table})`).map(({ name }) => name);
    const row = (side) => side && `json_object(${columns.map((name) => `'${name}', ${side}.${name}`)})`;
    for (const [action, [before, after]] of Object.entries(SIDES)) {
      database.exec(`create trigger trail_${table}_${action} after ${action} on ${table}
        begin insert into trail values ('${table}', ${row(before)}, ${row(after)}); end`);
    }
  }
  return () =>
    database
      .prepare('select * from trail')
      .all()
      .map(({ name, before, after }) => describeChange(name, JSON.parse(before), JSON.parse(after)));
}
