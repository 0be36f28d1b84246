import { isObject } from '../../../core/json.ts';
import { KINDS, type Valid } from '../../../core/studio/kinds.ts';
import type { Artefact, ArtefactVersion } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { command } from '../../platform/handlers.ts';
import { conflict, requireCurrent } from '../../platform/problem.ts';
import { putManifest } from '../journeys/manifests.ts';
import { putPolicy } from '../policies/in-force.ts';
import { advance, targetOf } from './advance.ts';
import { readArtefact, readVersion } from './queries.ts';
import { requireStep } from './require-step.ts';
import { cancelRunsOf } from './runs/end-run.ts';

/** The drafts whose evaluation ran with this artefact: an eval set's subject, and the profiles that use a skill. */
async function draftsRelyingOn({ db }: Change, { kind, key, subject }: Artefact): Promise<string[]> {
  if (kind === 'eval_set') return subject ? [subject.id] : [];
  if (kind !== 'skill_manifest') return [];
  const drafts = await db
    .selectFrom('studio_artefacts')
    .innerJoin('studio_versions', 'artefact_id', 'id')
    .select(['id', 'content'])
    .where('kind', '=', 'agent_profile')
    .whereRef('version', '=', 'draft_version')
    .execute();
  return drafts.flatMap(({ id, content }) => {
    const { skills } = JSON.parse(content) as { skills?: unknown };
    return Array.isArray(skills) && skills.some((skill) => isObject(skill) && skill.key === key) ? [id] : [];
  });
}

async function voidEvaluation(change: Change, id: string, reason: string): Promise<void> {
  const { draft } = await readArtefact(change, id);
  if (!draft?.evaluation_id) return;
  await cancelRunsOf(change, id, draft.version);
  await advance(change, targetOf({ id }, draft), {
    kind: 'studio.evaluated',
    action: 'void',
    event: 'voided',
    reason,
    version: { stage: 'tried', evaluation_id: null },
  });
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
  for (const id of await draftsRelyingOn(change, artefact)) await voidEvaluation(change, id, reason);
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
