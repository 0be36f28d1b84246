import { checkContract } from '#contracts/check.ts';
import { hasEnded } from '#core/cases/case-rules.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Turn } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, refuseInvalid } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { findCase, recordOnCase, type CaseRow } from '#server/work/index.ts';
import { LEASE_S, selectLease } from './lease.ts';
import { newsOf } from './tasks.ts';

const updateTask = prepared(
  ['case_id', 'status', 'revision', 'runner', 'lease_until', 'state', 'memory'],
  (db, { case_id, ...fields }) => db.updateTable('tasks').set(fields).where('case_id', '=', case_id),
);
const addWork = prepared(['profile', 'version', 'case_id', 'tokens', 'last_seq'], (db, work) =>
  db
    .insertInto('profile_work')
    .values({ ...work, turns: 1 })
    .onConflict((clash) =>
      clash.columns(['profile', 'version', 'case_id']).doUpdateSet((row) => ({
        turns: row('profile_work.turns', '+', 1),
        tokens: row('profile_work.tokens', '+', work.tokens),
        last_seq: work.last_seq,
      })),
    ),
);

async function recordTurn(change: Change, onCase: CaseRow, turn: Turn): Promise<void> {
  const { profile, version, input_tokens, output_tokens } = turn;
  const { seq_no } = await recordOnCase(change, onCase, {
    kind: 'message.posted',
    target: { type: 'case', id: onCase.id },
    action: 'turn',
    lineage: { profile },
    versions: { profile: version },
    counts: { input_tokens, output_tokens },
    card: { kind: 'turn', payload: turn },
  });
  await addWork(change.db, {
    profile,
    version,
    case_id: onCase.id,
    tokens: input_tokens + output_tokens,
    last_seq: seq_no,
  });
}

export const saveCheckpoint = command('saveCheckpoint', async (change, { params: { id: case_id }, body }) => {
  const { runner, state, memory, turn, release } = body;
  const onCase = await findCase(change.db, case_id);
  if (hasEnded(onCase.state)) conflict('case_ended', `${case_id} is ${onCase.state}.`);
  const [held] = await selectLease(change.db, { case_id, agent_id: change.actor.id });
  if (held?.runner !== runner || held.revision !== body.revision)
    conflict('task_leased', `Another runner has taken ${case_id}.`);
  if (state) refuseInvalid(checkContract('runtime-state', state), 422, 'invalid_checkpoint');
  if (state && state.case_id !== case_id) badField('/state/case_id', 'other_case', `must be ${case_id}`);
  if (turn) await recordTurn(change, onCase, turn);
  const status = state?.status ?? 'waiting';
  const revision = held.revision + 1;
  const goesOn = status === 'running' && !release;
  await updateTask(change.db, {
    case_id,
    status,
    revision,
    runner: goesOn ? runner : null,
    lease_until: goesOn ? secondsAfter(change.now, LEASE_S) : '',
    state: JSON.stringify(state ?? null),
    memory: JSON.stringify(memory),
  });
  return newsOf(change, onCase, revision, state?.cursor);
});
