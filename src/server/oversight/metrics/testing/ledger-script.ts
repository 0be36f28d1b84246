import { sealRecord } from '#core/ledger/chain.ts';
import { ledgerHead } from '#server/platform/ledger.ts';

const TARGET_TYPES = { message: 'case', acceptance: 'case' };
const ROWS_AN_INSERT = 1000;

function recordOf([time, kind, onCase, { id = onCase.id, actual = 'done', counts = {}, agent_id } = {}]) {
  const [subject] = kind.split('.');
  return {
    schema_version: 1,
    kind,
    counts,
    versions: {},
    hashes: {},
    at: new Date(time).toISOString(),
    actor: { id: 'system', kind: 'system' },
    action: { requested: actual, actual },
    target: { type: TARGET_TYPES[subject] ?? subject, id },
    lineage: { case_id: onCase.id, module: onCase.module, ...(agent_id && { agent_id }) },
  };
}

/**
 * Appends records like those of other features, in bulk, at times of the test's choosing and with no reaction
 * to them. A row is `[time, kind, case, { id, actual, counts, agent_id }]`.
 */
export function appendScript({ store }, script) {
  return store.write(async (db) => {
    let { seq_no, record_hash } = await ledgerHead(db);
    const rows = script.map(recordOf).map((record) => {
      const { recordHash, line } = sealRecord({ ...record, seq_no: ++seq_no }, record_hash);
      record_hash = recordHash;
      const { kind, at, lineage } = record;
      return { seq_no, record_hash, line, kind, at, actor_id: 'system', case_id: lineage.case_id };
    });
    while (rows.length > 0) await db.insertInto('ledger').values(rows.splice(0, ROWS_AN_INSERT)).execute();
  });
}
