import { GENESIS_HASH, sealRecord } from '#core/ledger/chain.ts';

/** What the owner of a test's own database can do: lift the append-only triggers. */
export const UNLOCK_LEDGER = {
  sqlite: ['update', 'delete', 'replace'].map((change) => `drop trigger if exists ledger_no_${change}`),
  postgres: ['drop trigger if exists ledger_no_change on ledger'],
};

/** The same lines with one of them changed and every hash made afresh, so that the chain itself holds. */
export function rewritten(lines, position) {
  let previous = GENESIS_HASH;
  return lines.map((text) => {
    const { prev_hash, record_hash, ...body } = JSON.parse(text);
    if (body.seq_no === position) body.counts = { forged: 1 };
    const { line, recordHash } = sealRecord(body, previous);
    previous = recordHash;
    return { seq_no: body.seq_no, line, record_hash: recordHash };
  });
}
