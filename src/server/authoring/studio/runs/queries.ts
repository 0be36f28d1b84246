import type { RunStep, StudioRun } from '#generated/api.ts';
import { actorOf, actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';

export type RunSummary = Pick<StudioRun, 'input' | 'model' | 'compared_with' | 'eval_sets' | 'cases'>;

export async function readRun(db: Database, id: string): Promise<StudioRun> {
  const found = await db
    .selectFrom('studio_runs')
    .select(['id', 'artefact_id', 'version', 'artefact_hash', 'purpose', 'state', 'error'])
    .select(['started_by', 'started_at', 'ended_at', 'summary'])
    .where('id', '=', id)
    .executeTakeFirst();
  const { summary, started_by, ...row } = found ?? notFound('run', id);
  const steps = await db
    .selectFrom('studio_run_steps')
    .select('step')
    .where('run_id', '=', id)
    .orderBy('position')
    .execute();
  return {
    ...row,
    ...(JSON.parse(summary) as RunSummary),
    started_by: await actorOf(db, started_by),
    steps: steps.map(({ step }) => JSON.parse(step) as RunStep),
  };
}

export const getRun = query('getStudioRun', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readRun(reader.db, id),
    isPending: ({ state }) => state === 'running',
    wakeOn: (event) => event.run_id === id,
  }),
);

/** The oldest runs hold the workers, so they are the ones to show. */
const MOST_LISTED = 100;

export const listRunning = query('listStudioRuns', async ({ db, now }) => {
  const rows = await db
    .selectFrom('studio_runs')
    .innerJoin('studio_artefacts', 'studio_artefacts.id', 'artefact_id')
    .select(['studio_runs.id', 'artefact_id', 'title', 'version', 'purpose'])
    .select(['started_by', 'started_at', 'leased_until'])
    .where('state', '=', 'running')
    .orderBy('started_seq')
    .limit(MOST_LISTED)
    .execute();
  const actor = await actorsOf(
    db,
    rows.map(({ started_by }) => started_by),
  );
  const items = rows.map(({ leased_until, started_by, ...row }) => ({
    ...row,
    started_by: actor(started_by),
    queued: leased_until < now,
  }));
  return { items, next: null };
});
