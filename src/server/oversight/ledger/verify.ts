import { setImmediate } from 'node:timers/promises';
import { ChainVerifier, type Checkpoint } from '#core/ledger/chain.ts';
import { GrowingTree, type Span, type TreeHash } from '#core/proof/merkle.ts';
import type { LedgerRecord, LedgerReport } from '#generated/api.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { ContentCheck } from './check-contents.ts';
import { findWrongNode } from './tree.ts';

const ROWS_A_READ = 200;

/** The columns beside a line serve the audit filters, so an edit to one could hide a sound record from them. */
function columnsAgree(row: Tables['ledger']): boolean {
  const record = JSON.parse(row.line) as Partial<LedgerRecord>;
  return (
    row.seq_no === record.seq_no &&
    row.kind === record.kind &&
    row.at === record.at &&
    row.actor_id === record.actor?.id &&
    row.case_id === (record.lineage?.case_id ?? null) &&
    row.record_hash === record.record_hash
  );
}

/** Verifies what is stored now, a few rows at a time, so that other requests are answered meanwhile. */
export async function verifyStored(
  db: Database,
  checkpoints: Checkpoint[],
  contents: ContentCheck | undefined,
  throwIfUnwanted: () => void,
): Promise<LedgerReport> {
  const tree = new GrowingTree();
  const made: [Span, TreeHash][] = [];
  let wrongNode: Span | undefined;
  const verifier = new ChainVerifier(checkpoints, (hash) => tree.add(hash, (...node) => made.push(node)));
  const stored = db
    .selectFrom('ledger')
    .selectAll()
    .where('seq_no', '<=', (await ledgerHead(db)).seq_no);
  let last = { seq_no: Number.MIN_SAFE_INTEGER, record_hash: '' };
  for (;;) {
    throwIfUnwanted();
    const rows = await stored
      .where('seq_no', '>', last.seq_no)
      .orderBy('seq_no')
      .limit(ROWS_A_READ)
      .execute();
    if (rows.length === 0) break;
    for (const row of rows) {
      const records = verifier.records;
      if (!verifier.write(`${row.line}\n`)) return verifier.finish();
      if (verifier.records !== records + 1 || !columnsAgree(row)) {
        const reason = `Record ${records + 1} differs from the columns stored beside it: its row was changed.`;
        return { ok: false, records, head: last.record_hash || null, broken_at: records + 1, reason };
      }
      last = row;
      await contents?.check(row.line);
    }
    wrongNode ??= await findWrongNode(db, made.splice(0));
    await setImmediate();
  }
  const report = verifier.finish();
  if (!report.ok) return report;
  if (!wrongNode) return { ...report, ...contents?.report() };
  const reason = `Records ${wrongNode[0] + 1} to ${wrongNode[1]} are not the ones from which the tree was built: they were rewritten, or the tree was.`;
  return { ...report, ok: false, reason };
}
