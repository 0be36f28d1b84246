import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { effectOf } from '#core/writes/effect.ts';
import { ensurePolicyDatabase } from '#mock/targets/policy-database.ts';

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
  // A row that a step sets to what it holds already is no part of the effect, but a trigger sees it.
  const unchanged = packet.steps
    .flatMap(({ table }, index) => packet.changes[index].rows.map((row) => ({ table, ...row })))
    .filter(({ before, after }) => before && after && asText({ ...before, ...after }) === asText(before))
    .map((row) => ({ ...row, after: row.before }));
  return [...effectOf(packet).rows, ...unchanged]
    .filter(({ table }) => WATCHED.includes(table))
    .map(({ table, before, after }) => describeChange(table, before, after));
}

/**
 * Makes the mock's policy database, with triggers that note every change to a row. That trail owes nothing
 * to what the server says. Each strain gives the function that ends it.
 */
export function auditedTarget(dataDir) {
  const file = join(dataDir, 'targets/policies.db');
  mkdirSync(join(dataDir, 'targets'));
  ensurePolicyDatabase(file);
  const database = new Database(file, { timeout: 60_000 });
  onTestFinished(() => void database.close());

  database.exec('create table trail (name text, before text, after text)');
  database.exec('create table ballast (n integer)');
  for (const table of WATCHED) {
    database.exec(`create trigger slow_${table} before update on ${table}
      begin select count(*) from ballast a, ballast b, ballast c where a.n + b.n + c.n > 0; end`);
    const columns = database.pragma(`table_info(${table})`).map(({ name }) => name);
    const row = (side) => side && `json_object(${columns.map((name) => `'${name}', ${side}.${name}`)})`;
    for (const [action, [before, after]] of Object.entries(SIDES)) {
      database.exec(`create trigger trail_${table}_${action} after ${action} on ${table}
        begin insert into trail values ('${table}', ${row(before)}, ${row(after)}); end`);
    }
  }
  return {
    readTrail: () =>
      database
        .prepare('select * from trail order by rowid')
        .all()
        .map(({ name, before, after }) => describeChange(name, JSON.parse(before), JSON.parse(after))),
    takeDown() {
      renameSync(file, `${file}.away`);
      return () => renameSync(`${file}.away`, file);
    },
    lock() {
      database.exec('begin immediate');
      return () => database.exec('rollback');
    },
    slowDown() {
      database.exec(`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 200)
        insert into ballast select n from numbers`);
      return () => database.exec('delete from ballast');
    },
  };
}
