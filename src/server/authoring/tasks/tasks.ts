import { setTimeout } from 'node:timers/promises';
import { checkContract } from '#contracts/check.ts';
import { hasEnded } from '#core/cases/case-rules.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { RuntimeState, TaskNews, Turn } from '#generated/api.ts';
import { readerFor, type Change, type Reader } from '#server/platform/context.ts';
import { command, query } from '#server/platform/handlers.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { badField, conflict, notFound, refuseInvalid } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import {
  everyCard,
  everyCase,
  findCase,
  findWorkableCase,
  manifestOfCase,
  notOnCase,
  recordOnCase,
  type CaseRow,
} from '#server/work/index.ts';
import { briefOf } from './stage-rules.ts';
import type { TaskRow } from './tables.ts';

const LEASE_S = 30;
const BETWEEN_LOOKS_MS = 200;
const MOST_DUE = 100;
const MOST_MESSAGES = 20;

const selectLease = prepared(['case_id', 'agent_id'], (db, { case_id, agent_id }) =>
  db
    .selectFrom('tasks')
    .select(['runner', 'lease_until', 'revision'])
    .where('case_id', '=', case_id)
    .where('agent_id', '=', agent_id),
);
const selectMessages = prepared(['case_id', 'cursor'], (db, { case_id, cursor }) =>
  db
    .selectFrom(
      everyCard(db)
        .where('case_id', '=', case_id)
        .where('seq_no', '>', cursor)
        .where('kind', 'in', ['progress', 'customer'])
        .as('card'),
    )
    .innerJoin('principals', 'principals.id', 'card.author_id')
    .select(['card.seq_no', 'card.content', 'card.kind'])
    .where('principals.kind', '=', 'person')
    // Staff's replies to the customer are not for the agent.
    .where((row) => row('card.kind', '=', 'progress').or('principals.customer_id', 'is not', null))
    .orderBy('card.seq_no')
    .limit(MOST_MESSAGES),
);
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

export const findTask = ({ db, actor }: Reader, caseId: string): Promise<TaskRow | undefined> =>
  db
    .selectFrom('tasks')
    .selectAll()
    .where('case_id', '=', caseId)
    .where('agent_id', '=', actor.id)
    .executeTakeFirst();

async function newsOf({ db }: Reader, onCase: CaseRow, revision: number, cursor = 0): Promise<TaskNews> {
  const messages = (await selectMessages(db, { case_id: onCase.id, cursor })).map(
    ({ seq_no, kind, content }) => ({
      seq_no,
      from: kind === 'customer' ? ('customer' as const) : ('staff' as const),
      text: (JSON.parse(content) as { payload: { text: string } }).payload.text,
    }),
  );
  return { revision, case_state: onCase.state, stage: onCase.stage, messages };
}

async function dueCases({ db, actor, services }: Reader): Promise<string[]> {
  // Not the reader's own time, which stands still during a wait.
  const { now } = readerFor(services);
  const own = everyCase(db).where('agent_id', '=', actor.id).where('state', '=', 'open').as('own');
  const rows = await db
    .selectFrom(own)
    .leftJoin('tasks', (join) =>
      join.onRef('tasks.case_id', '=', 'own.id').on('tasks.agent_id', '=', actor.id),
    )
    .select('own.id')
    .where((row) => {
      const news = row
        .selectFrom('ledger')
        .select('ledger.seq_no')
        .whereRef('ledger.case_id', '=', 'own.id')
        .whereRef('ledger.seq_no', '>', 'tasks.seen_seq')
        .where('ledger.actor_id', '!=', actor.id);
      return row('tasks.id', 'is', null).or(
        row('tasks.lease_until', '<=', now).and(row('tasks.status', '=', 'running').or(row.exists(news))),
      );
    })
    .orderBy('own.opened_seq')
    .limit(MOST_DUE)
    .execute();
  return rows.map(({ id }) => id);
}

export const listDue = query('listDueTasks', async (reader, { query: { wait } }) => {
  let looks = 0;
  // A busy server has many events, and one look covers all that came meanwhile.
  const read = async (): Promise<string[]> => {
    if (looks++ > 0)
      await setTimeout(BETWEEN_LOOKS_MS, undefined, { signal: reader.services.closing }).catch(
        () => undefined,
      );
    return dueCases(reader);
  };
  return {
    case_ids: await longPoll(reader, {
      seconds: wait,
      read,
      isPending: ({ length }) => length === 0,
      wakeOn: (event) => 'case_id' in event,
    }),
  };
});

export const getTask = query('getTask', async (reader, { params: { id } }) => {
  const task = (await findTask(reader, id)) ?? notFound('task of yours on', id);
  const onCase = await findCase(reader.db, id);
  const manifest = await manifestOfCase(reader.db, id);
  const state = JSON.parse(task.state) as RuntimeState | null;
  return {
    ...(await newsOf(reader, onCase, task.revision, state?.cursor)),
    id: task.id,
    agent_id: task.agent_id,
    manifest,
    state,
    brief: await briefOf(reader, onCase, manifest),
    memory: JSON.parse(task.memory) as Record<string, unknown> | null,
  };
});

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
