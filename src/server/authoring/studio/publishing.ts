import { isObject } from '#core/json/json.ts';
import { KINDS, type Valid } from '#core/studio/kinds.ts';
import { canBeWithdrawn } from '#core/studio/steps.ts';
import type { Artefact, ArtefactVersion } from '#generated/api.ts';
import { putPolicy, withdrawPolicy } from '#server/change/index.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { conflict, requireCurrent } from '#server/platform/problem.ts';
import { putManifest } from '#server/work/index.ts';
import { advance, targetOf } from './advance.ts';
import { nameOfDraft, tellAbout } from './notices.ts';
import { readArtefact, readVersion } from './queries.ts';
import { requireStep } from './require-step.ts';
import { cancelRunsOf } from './runs/end-run.ts';

/** Whether a draft's evaluation ran with, or was compared with, what is in force of an artefact. */
function reliesOn({ id, kind, draft, eval_sets }: Artefact, changed: Artefact): boolean {
  if (id === changed.id || eval_sets.some((set) => set.id === changed.id)) return true;
  if (changed.kind === 'policy') return kind === 'policy';
  const skills = changed.kind === 'skill_manifest' && draft?.content.skills;
  return Array.isArray(skills) && skills.some((skill) => isObject(skill) && skill.key === changed.key);
}

/** An evaluation, and the approval that rests on it, count only while what was in force then still is. */
async function voidEvaluationsRelyingOn(change: Change, changed: Artefact, reason: string): Promise<void> {
  const evaluated = await change.db
    .selectFrom('studio_artefacts')
    .innerJoin('studio_versions', 'artefact_id', 'id')
    .select('id')
    .whereRef('version', '=', 'draft_version')
    .where('evaluation_id', 'is not', null)
    .where('stage', '!=', 'changes_requested')
    .execute();
  for (const { id } of evaluated) {
    const artefact = await readArtefact(change, id);
    const { draft } = artefact;
    if (!draft || !reliesOn(artefact, changed)) continue;
    await cancelRunsOf(change, id, draft.version);
    await advance(change, targetOf(artefact, draft), {
      kind: 'studio.evaluated',
      action: 'void',
      event: 'voided',
      reason,
      version: { stage: 'tried', evaluation_id: null },
    });
    await tellAbout(change, artefact, 'evaluate', {
      to: draft.authors,
      title: `Evaluate version ${nameOfDraft(artefact)} again`,
      text: `${reason} The draft’s evaluation, and any approval of it, no longer count.`,
    });
  }
}

/** Profiles, skills and eval sets are read from Studio. Policies and manifests are handed to those who obey them. */
async function takeEffect(
  change: Change,
  artefact: Artefact,
  { version, content }: ArtefactVersion,
): Promise<void> {
  const valid = { kind: artefact.kind, content } as Valid;
  if (valid.kind === 'policy') await putPolicy(change, valid.content);
  if (valid.kind === 'module_manifest') await putManifest(change, valid.content);
  const reason = `Version ${version} of the ${KINDS[artefact.kind].noun} ${artefact.key} came into force.`;
  await voidEvaluationsRelyingOn(change, artefact, reason);
}

export const publishDraft = command('publishDraft', async (change, { params: { id }, body }) => {
  const artefact = await readArtefact(change, id);
  const draft = requireStep('publish', artefact, body);
  await advance(change, targetOf(artefact, draft), {
    kind: 'studio.published',
    action: 'publish',
    event: 'published',
    version: { stage: 'published' },
    artefact: { published_version: draft.version, draft_version: null },
  });
  await takeEffect(change, artefact, draft);
  return readArtefact(change, id);
});

export const rollBack = command('rollBackArtefact', async (change, { params: { id }, body }) => {
  const artefact = await readArtefact(change, id);
  requireCurrent(artefact, body);
  const earlier = await readVersion(change.db, id, body.version);
  if (earlier?.stage !== 'published')
    conflict('never_published', `Version ${body.version} was never published.`);
  if (earlier.version === artefact.published_version)
    conflict('already_in_force', `Version ${body.version} is already in force.`);

  await advance(change, targetOf(artefact, earlier), {
    kind: 'studio.rolled_back',
    action: 'roll_back',
    counts: { from_version: artefact.published_version ?? 0 },
    event: 'rolled_back',
    reason: body.reason,
    artefact: { published_version: earlier.version },
  });
  await takeEffect(change, artefact, earlier);
  return readArtefact(change, id);
});

export const withdraw = command('withdrawArtefact', async (change, { params: { id }, body }) => {
  const artefact = await readArtefact(change, id);
  const { kind, key, published } = artefact;
  const name = `The ${KINDS[kind].noun} ${key}`;
  requireCurrent(artefact, body);
  if (!published) conflict('not_in_force', `${name} is not in force.`);
  if (!canBeWithdrawn(artefact))
    conflict('always_in_force', `${name} always has a version in force. Roll back to an earlier one.`);

  await advance(change, targetOf(artefact, published), {
    kind: 'studio.rolled_back',
    action: 'withdraw',
    counts: { from_version: published.version },
    event: 'withdrawn',
    reason: body.reason,
    artefact: { published_version: null },
  });
  if (kind === 'policy') await withdrawPolicy(change, key);
  await voidEvaluationsRelyingOn(change, artefact, `${name} was withdrawn.`);
  return readArtefact(change, id);
});
