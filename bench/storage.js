import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { HOME, report, within, withServer } from './measure.js';

const WRITES = 200;

function bytesByTable(dataDir) {
  const db = new Sqlite(join(dataDir, 'countersign.db'), { readonly: true });
  const rows = db
    .prepare('select tbl_name, sum(pgsize) from dbstat join sqlite_schema using (name) group by 1')
    .raw()
    .all();
  db.close();
  return new Map(rows);
}

export async function measureStorage() {
  mkdirSync(HOME, { recursive: true });
  const dataDir = mkdtempSync(join(HOME, 'scratch-'));
  await withServer(dataDir, async () => {});
  const before = bytesByTable(dataDir);
  await withServer(dataDir, async ({ call, openCase }) => {
    const { id } = await openCase('Small writes');
    for (let run = 0; run < WRITES; run++) {
      const sql = `UPDATE policies SET premium = '${400 + run}.50' WHERE id = 1040`;
      const write = await call('agent', `/cases/${id}/writes`, {
        title: 'Correct the premium',
        why: 'It is wrong.',
        connector: 'policy-db',
        sql,
      });
      const { row_version, artefact_hash } = await call('approver', `/gates/${write.gate_id}`);
      await call('approver', `/gates/${write.gate_id}/decide`, {
        decision: 'approve',
        row_version,
        artefact_hash,
      });
      await call('agent', `/writes/${write.id}?wait=30`);
    }
  });
  const grown = [...bytesByTable(dataDir)]
    .map(([table, bytes]) => [table, (bytes - (before.get(table) ?? 0)) / WRITES])
    .sort((a, b) => b[1] - a[1]);
  const total = grown.reduce((sum, [, bytes]) => sum + bytes, 0);
  report('a one-row write, gated and run', within(total / 1000, 10.5, ' kB'));
  for (const [table, bytes] of grown.slice(0, 4))
    report(`of which ${table}`, `${(bytes / 1000).toFixed(1)} kB`);
  rmSync(dataDir, { recursive: true });
}
