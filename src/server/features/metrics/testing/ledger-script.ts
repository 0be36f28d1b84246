import { SYSTEM } from '../../../platform/context.ts';
import { appendRecord } from '../../../platform/ledger.ts';

const TARGET_TYPES = { message: 'case', acceptance: 'case' };

/**
 * Appends records as other features would, at times of the test's choosing and with no reaction to them.
 * A row is `[time, kind, case, { id, actual, counts, agent_id }]`.
 */
export function appendScript({ store }, rows) {
  return store.write(async (db) => {
    for (const [time, kind, onCase, { id = onCase.id, actual = 'done', counts, agent_id } = {}] of rows) {
      const [subject] = kind.split('.');
      await appendRecord(
        { db, actor: SYSTEM, now: new Date(time).toISOString() },
        {
          kind,
          counts,
          action: actual,
          target: { type: TARGET_TYPES[subject] ?? subject, id },
          lineage: { case_id: onCase.id, module: onCase.module, ...(agent_id && { agent_id }) },
        },
      );
    }
  });
}
