import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { sqliteFileIn } from './sqlite.ts';

// SQLite has no statistics here, so it may take the index on state and walk every open row of every case.
it("finds a case's rows in one state through the case, wherever both are indexed", async () => {
  const { dataDir } = await startTestServer({ databaseUrl: undefined });
  const db = new Sqlite(sqliteFileIn(dataDir), { readonly: true });
  onTestFinished(() => db.close());
  const tables = db
    .prepare(
      `select i.tbl_name from sqlite_schema i, pragma_index_info(i.name) c
       where i.type = 'index' and c.seqno = 0 and c.name in ('case_id', 'state')
       group by i.tbl_name having count(distinct c.name) = 2`,
    )
    .pluck()
    .all();
  expect(tables).toEqual(expect.arrayContaining(['gates', 'writes', 'claims']));
  const plans = tables.map(
    (table) =>
      db.prepare(`explain query plan select * from ${table} where case_id = 'CS-1' and state = 'open'`).get()
        .detail,
  );
  expect(plans.filter((plan) => !plan.includes('case_id=?'))).toEqual([]);
});
