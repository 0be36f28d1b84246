import { GENESIS_HASH, sealRecord } from '../ledger/chain.ts';

/** The lines of a whole chain. Chains with different notes share no hash. */
export function chainOf(length, note = 'first') {
  let head = GENESIS_HASH;
  return Array.from({ length }, (_, index) => {
    const sealed = sealRecord({ seq_no: index + 1, note, rows: 1 }, head);
    head = sealed.recordHash;
    return sealed.line;
  });
}
