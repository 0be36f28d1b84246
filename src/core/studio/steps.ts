import type { Artefact, ArtefactVersion, VersionStage } from '#generated/api.ts';
import { describeViolation } from '../text/violation.ts';
import { countOf } from '../text/words.ts';

export type Step = 'try' | 'evaluate' | 'approve' | 'publish';

export interface Obstacle {
  code: string;
  why: string;
}

const obstacle = (code: string, why: string): Obstacle => ({ code, why });

const NOT_EVALUATED = obstacle('not_evaluated', 'This content has not passed an evaluation.');
const SHORT_OF_APPROVAL: Partial<Record<VersionStage, Obstacle>> = {
  drafted: NOT_EVALUATED,
  tried: NOT_EVALUATED,
  evaluating: obstacle('not_evaluated', 'The evaluation is still running.'),
  failed: obstacle('evaluation_failed', 'This content failed its evaluation.'),
  inconclusive: obstacle('evaluation_unknown', 'The evaluation has an Unknown result. Run it again.'),
  changes_requested: obstacle('changes_requested', 'An approver has asked for changes.'),
};

function obstacleToTrying({ kind, draft, published, problems, subject }: Artefact): Obstacle | undefined {
  if (!draft && !published) return obstacle('no_draft', 'There is no draft.');
  if (problems[0]) {
    const first = describeViolation(problems[0]);
    return obstacle('invalid_draft', `The draft has ${countOf(problems.length, 'problem')}: ${first}.`);
  }
  if (kind === 'eval_set' && (subject?.published_version ?? subject?.draft_version ?? null) === null)
    return obstacle('no_subject', 'What this eval set evaluates does not exist yet.');
  return undefined;
}

function obstacleToEvaluating(artefact: Artefact, { stage }: ArtefactVersion): Obstacle | undefined {
  if (stage === 'drafted') return obstacle('not_tried', 'Try this content first.');
  if (stage === 'evaluating') return obstacle('already_evaluating', 'An evaluation is already running.');
  if (artefact.kind !== 'eval_set' && artefact.eval_sets.every((set) => set.published_version === null))
    return obstacle('no_eval_set', `No eval set is published for ${artefact.key}.`);
  return undefined;
}

function obstacleToPublishing({ unresolved }: Artefact, { stage }: ArtefactVersion): Obstacle | undefined {
  if (stage !== 'approved')
    return SHORT_OF_APPROVAL[stage] ?? obstacle('not_approved', 'This content has not been approved.');
  return unresolved[0] && obstacle('unresolved_reference', `${describeViolation(unresolved[0])}.`);
}

/** Why a step cannot be taken now, whoever asks. The screen and the server both ask here. */
export function obstacleTo(step: Step, artefact: Artefact): Obstacle | undefined {
  if (step === 'try') return obstacleToTrying(artefact);
  const { draft } = artefact;
  if (!draft) return obstacle('no_draft', 'There is no draft. Edit the artefact to start one.');
  switch (step) {
    case 'evaluate':
      return obstacleToTrying(artefact) ?? obstacleToEvaluating(artefact, draft);
    case 'approve':
      return draft.stage === 'approved'
        ? obstacle('already_approved', 'This content is already approved.')
        : SHORT_OF_APPROVAL[draft.stage];
    case 'publish':
      return obstacleToPublishing(artefact, draft);
  }
}

/** A module has no work without its manifest, and the built-in policy would take the place of the default one. */
export function canBeWithdrawn({ kind, key }: Pick<Artefact, 'kind' | 'key'>): boolean {
  return kind !== 'module_manifest' && !(kind === 'policy' && key === 'default');
}
