import { checkContract } from '#contracts/check.ts';
import { KINDS, type Candidate, type Valid } from '#core/studio/kinds.ts';
import type { Artefact, ArtefactContent, EvalSet, StudioRun } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, refuseInvalid } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { advance, recordOnVersion, targetOf, updateVersion, type Target } from '../advance.ts';
import { findPublished } from '../published.ts';
import { readArtefact, readVersion } from '../queries.ts';
import { requireStep } from '../require-step.ts';
import type { RunRow } from '../tables.ts';
import { endRun } from './end-run.ts';
import { inputFaults } from './inputs.ts';
import { NO_MODEL } from '#runner/model.ts';
import { describeModel } from './model.ts';
import { readRun, type RunSummary } from './queries.ts';
import type { Plan } from './run-context.ts';

type Planned = Plan & Partial<Pick<RunSummary, 'eval_sets' | 'compared_with'>>;

/** An eval set runs on the version in force. Before there is one it runs on the draft, or neither could come first. */
async function planOnSubject({ db }: Change, { subject }: Artefact, set: EvalSet): Promise<Planned> {
  const version =
    subject && (await readVersion(db, subject.id, subject.published_version ?? subject.draft_version));
  const { kind, key } = set.subject;
  if (!version || checkContract(KINDS[kind].contract, version.content).length > 0)
    conflict(
      'invalid_subject',
      `The draft of ${key} has problems. Mend them, so that this eval set can run on it.`,
    );
  return {
    candidate: { kind, content: version.content } as Candidate,
    sets: [set],
    compared_with: version.version,
  };
}

async function planTry(
  change: Change,
  artefact: Artefact,
  valid: Valid,
  input: ArtefactContent,
): Promise<Planned> {
  if (valid.kind !== 'eval_set') {
    refuseInvalid(inputFaults(valid, input), 422, 'invalid_input');
    return { candidate: valid, input, sets: [] };
  }
  const chosen =
    valid.content.cases.find(({ id }) => id === input.case) ??
    badField('/case', 'unknown_case', 'must be the id of one of its cases');
  return planOnSubject(change, artefact, { ...valid.content, cases: [chosen] });
}

/** Every published set runs, so that nobody can choose an easy one. */
async function planEvaluation(change: Change, artefact: Artefact, valid: Valid): Promise<Planned> {
  if (valid.kind === 'eval_set') return planOnSubject(change, artefact, valid.content);
  const found = await Promise.all(
    artefact.eval_sets.map(({ key }) => findPublished(change.db, 'eval_set', { key })),
  );
  const sets = found.filter((set) => set !== undefined);
  const { published } = artefact;
  // With no rules, a new policy leaves every decision to those in force.
  const inForce = published?.content ?? (valid.kind === 'policy' && { ...valid.content, rules: [] });
  return {
    candidate: valid,
    sets: sets.map(({ content }) => content),
    eval_sets: sets.map(({ content: { key }, version, artefact_hash }) => ({ key, version, artefact_hash })),
    ...(inForce && { baseline: { ...valid, content: inForce } as Candidate }),
    compared_with: published?.version,
  };
}

async function queueRun(
  { db, actor, now, services }: Change,
  run: Target & Pick<RunRow, 'id' | 'purpose' | 'started_seq'>,
  { eval_sets = [], compared_with = null, ...plan }: Planned,
): Promise<StudioRun> {
  const cases = plan.sets.flatMap((set) => set.cases);
  const needsModel = plan.candidate.kind === 'agent_profile' || cases.some(({ rubric }) => rubric);
  const model = needsModel ? (describeModel(services) ?? conflict('no_model', NO_MODEL)) : null;
  const ownModel = plan.candidate.kind === 'agent_profile' ? plan.candidate.content.model?.name : undefined;
  const summary: RunSummary = {
    input: plan.input ?? null,
    model: model && ownModel && !model.scripted ? { ...model, name: ownModel } : model,
    compared_with,
    eval_sets,
    cases: cases.length,
  };
  await insertRows(db, 'studio_runs', {
    ...run,
    state: 'running',
    started_by: actor.id,
    started_at: now,
    summary: JSON.stringify(summary),
    plan: JSON.stringify(plan),
    attempt: 0,
    leased_until: '',
  });
  return readRun(db, run.id);
}

export const tryArtefact = command('tryArtefact', async (change, { params, body }) => {
  const artefact = await readArtefact(change, params.id);
  const version = requireStep('try', artefact, body);
  const plan = await planTry(
    change,
    artefact,
    { kind: artefact.kind, content: version.content } as Valid,
    body.input,
  );
  // The page shows only the latest try, so an earlier one would run on unseen.
  if (version.try_id) await endRun(change, await readRun(change.db, version.try_id), 'cancelled');
  const id = await change.nextId('RUN');
  const target = targetOf(artefact, version);
  const { seq_no } = await recordOnVersion(change, target, {
    kind: 'studio.tried',
    action: 'start',
    run_id: id,
  });
  await updateVersion(change, target, { try_id: id });
  return queueRun(change, { ...target, id, purpose: 'try', started_seq: seq_no }, plan);
});

export const evaluateDraft = command('evaluateDraft', async (change, { params, body }) => {
  const artefact = await readArtefact(change, params.id);
  const draft = requireStep('evaluate', artefact, body);
  const plan = await planEvaluation(change, artefact, {
    kind: artefact.kind,
    content: draft.content,
  } as Valid);
  const id = await change.nextId('RUN');
  const target = targetOf(artefact, draft);
  const { seq_no } = await advance(change, target, {
    kind: 'studio.evaluated',
    action: 'start',
    run_id: id,
    version: { stage: 'evaluating', evaluation_id: id },
  });
  return queueRun(change, { ...target, id, purpose: 'evaluation', started_seq: seq_no }, plan);
});
