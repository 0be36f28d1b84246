import type { LedgerRecord, Violation } from '#generated/api.ts';
import { GENESIS_HASH, sealRecord } from '../ledger/chain.ts';
import { unless } from './shared/rule-checks.ts';

export function check({ prev_hash, record_hash, ...body }: LedgerRecord): Violation[] {
  return [
    ...unless(
      sealRecord(body, prev_hash).recordHash === record_hash,
      'record_hash',
      '/record_hash',
      'does not match the record: it was changed after it was hashed',
    ),
    ...unless(
      (body.seq_no === 1) === (prev_hash === GENESIS_HASH),
      'chain_start',
      '/prev_hash',
      'must be 64 zeros in the first record, and in no other',
    ),
  ];
}
