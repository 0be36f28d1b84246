import { casesOf, outcomeOf } from '#core/studio/results.ts';
import { readerFor, SYSTEM, type Change, type Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { transact } from '#server/platform/transact.ts';
import { endRun } from './end-run.ts';
import { judge } from './judge.ts';
import { Lease } from './lease.ts';
import { readRun } from './queries.ts';
import { runCandidate } from './run-candidate.ts';
import { Inconclusive, type Plan, type RunContext } from './run-context.ts';
import { replayRecent } from './run-policy.ts';

const MODEL_RUNS_AT_ONCE = 4;
const OTHER_RUNS_AT_ONCE = 2;

async function runCases(
  context: RunContext,
  { candidate, baseline, sets }: Plan,
  done: number,
): Promise<void> {
  const all = sets.flatMap((set) => set.cases.map((evalCase) => ({ set, evalCase })));
  for (const { set, evalCase } of all.slice(done)) {
    const { id, title = id, input, oracle } = evalCase;
    const [result, before = null] = await Promise.all([
      judge(context, candidate, set, evalCase),
      baseline && judge(context, baseline, set, evalCase),
    ]);
    await context.note({
      type: 'case',
      eval_set: set.key,
      id,
      title,
      input,
      oracle,
      result,
      baseline: before,
    });
  }
}

/** A run that was cut short keeps its finished cases. A transcript starts again. */
async function perform(services: Services, lease: Lease): Promise<void> {
  const plan = JSON.parse(lease.run.plan) as Plan;
  const { candidate, input } = plan;
  let position = input ? 0 : (await readRun(services.store.db, lease.run.id)).steps.length;
  const context: RunContext = {
    reader: readerFor(services),
    signal: lease.signal,
    note: (step) => lease.keep(position++, step),
  };
  if (!input) return runCases(context, plan, position);

  const output = await runCandidate(context, candidate, input);
  if (candidate.kind === 'policy') await replayRecent(context, candidate.content);
  await context.note({ type: 'output', output });
}

async function conclude(change: Change, lease: Lease, error?: string): Promise<void> {
  await lease.renew(change.db);
  const run = await readRun(change.db, lease.run.id);
  const { kind } = await change.db
    .selectFrom('studio_artefacts')
    .select('kind')
    .where('id', '=', run.artefact_id)
    .executeTakeFirstOrThrow();
  await endRun(
    change,
    run,
    error === undefined ? outcomeOf(kind, casesOf(run.steps)) : 'inconclusive',
    error,
  );
}

async function work(services: Services, lease: Lease): Promise<void> {
  try {
    const error = await perform(services, lease).then(
      () => undefined,
      (err: unknown) => {
        lease.signal.throwIfAborted();
        if (err instanceof Inconclusive) return err.message;
        services.log.error({ err, run: lease.run.id }, 'a Studio run broke');
        return 'The server could not finish this run. Its log says why.';
      },
    );
    await transact(services, SYSTEM, (change) => conclude(change, lease, error));
  } catch (error) {
    if (!lease.signal.aborted) throw error;
  } finally {
    await lease.release();
  }
}

function workers(count: number, needsModel: boolean): Job[] {
  return Array.from({ length: count }, (_none, index) => ({
    name: `Studio worker ${index + 1}${needsModel ? ' for models' : ''}`,
    everySeconds: 5,
    wakeOn: ['studio.tried', 'studio.evaluated'],
    async run(services) {
      while (!services.closing.aborted) {
        const lease = await Lease.take(services, needsModel);
        if (!lease) return;
        await work(services, lease);
      }
    },
  }));
}

/** Runs that need no model have workers of their own, so that a model which hangs holds none of them up. */
export const runWorkers = [...workers(MODEL_RUNS_AT_ONCE, true), ...workers(OTHER_RUNS_AT_ONCE, false)];
