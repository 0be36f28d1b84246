import { secondsAfter } from '#core/time/instant.ts';
import { command } from '#server/platform/handlers.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { conflict } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { findWorkableCase, notOnCase } from '#server/work/index.ts';

export const LEASE_S = 30;

export const selectLease = prepared(['case_id', 'agent_id'], (db, { case_id, agent_id }) =>
  db
    .selectFrom('tasks')
    .select(['runner', 'lease_until', 'revision'])
    .where('case_id', '=', case_id)
    .where('agent_id', '=', agent_id),
);
export const lease = command(
  'leaseTask',
  async (change, { params: { id: case_id }, body: { runner, renew } }) => {
    const { db, actor, now } = change;
    if ((await findWorkableCase(change, case_id)).agent_id !== actor.id) throw notOnCase(change, case_id);
    const [held] = await selectLease(db, { case_id, agent_id: actor.id });
    const isOwn = held?.runner === runner;
    if (!isOwn && (renew || (held && held.lease_until > now)))
      conflict('task_leased', `Another runner has ${case_id}.`);
    const lease_until = secondsAfter(now, LEASE_S);
    // Until it says otherwise it is running, so that a runner which dies before its first checkpoint is replaced.
    const taken = {
      runner,
      lease_until,
      status: 'running' as const,
      seen_seq: (await ledgerHead(db)).seq_no,
    };
    if (held)
      await db
        .updateTable('tasks')
        .set(isOwn ? { lease_until } : taken)
        .where('case_id', '=', case_id)
        .execute();
    else {
      const row = {
        ...taken,
        case_id,
        id: await change.nextId('TK'),
        agent_id: actor.id,
        revision: 0,
        state: 'null',
        memory: 'null',
      };
      await db
        .insertInto('tasks')
        .values(row)
        .onConflict((clash) => clash.column('case_id').doUpdateSet(row))
        .execute();
    }
    return { until: lease_until };
  },
);
