import { casesOf, tally } from '#core/studio/results.ts';
import type { StudioRun, VersionStage } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { advance, recordOnVersion, updateVersion } from '../advance.ts';
import { askForApproval } from '../approval.ts';
import { readVersion } from '../queries.ts';
import { readRun } from './queries.ts';

export type Ending = Exclude<StudioRun['state'], 'running'>;

const STAGE_AFTER: Record<Ending, VersionStage> = {
  passed: 'waiting',
  failed: 'failed',
  inconclusive: 'inconclusive',
  cancelled: 'tried',
};

async function endTry(change: Change, run: StudioRun, state: Ending): Promise<void> {
  await recordOnVersion(change, run, {
    kind: 'studio.tried',
    action: { requested: 'try', actual: state },
    run_id: run.id,
  });
  const version = await readVersion(change.db, run.artefact_id, run.version);
  if (state === 'passed' && version?.stage === 'drafted')
    await updateVersion(change, run, { stage: 'tried' });
}

async function endEvaluation(change: Change, run: StudioRun, state: Ending): Promise<void> {
  await advance(change, run, {
    kind: 'studio.evaluated',
    action: { requested: 'evaluate', actual: state },
    run_id: run.id,
    counts: { cases: run.cases, ...tally(casesOf(run.steps)) },
    ...(state !== 'cancelled' && { event: state }),
    version: { stage: STAGE_AFTER[state], ...(state === 'cancelled' && { evaluation_id: null }) },
  });
  if (state === 'passed') await askForApproval(change, run.artefact_id);
}

/** A run that is still running is of its version's present content, because whatever changes that cancels it first. */
export async function endRun(change: Change, run: StudioRun, state: Ending, error?: string): Promise<void> {
  if (run.state !== 'running') return;
  await updateRow(change.db, 'studio_runs', run.id, { state, error, ended_at: change.now });
  await (run.purpose === 'try' ? endTry : endEvaluation)(change, run, state);
}

export async function cancelRunsOf(change: Change, artefactId: string, version: number): Promise<void> {
  const running = await change.db
    .selectFrom('studio_runs')
    .select('id')
    .where('state', '=', 'running')
    .where('artefact_id', '=', artefactId)
    .where('version', '=', version)
    .execute();
  for (const { id } of running) await endRun(change, await readRun(change.db, id), 'cancelled');
}

export const cancelRun = command('cancelStudioRun', async (change, { params: { id } }) => {
  await endRun(change, await readRun(change.db, id), 'cancelled');
  return readRun(change.db, id);
});
