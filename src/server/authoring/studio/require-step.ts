import { obstacleTo, type Step } from '#core/studio/steps.ts';
import type { Artefact, ArtefactVersion } from '#generated/api.ts';
import { conflict, requireCurrent, type Shown } from '#server/platform/problem.ts';

/** The version that a step acts on, provided that the caller saw it as it is and every earlier step is done. */
export function requireStep(step: Step, artefact: Artefact, shown: Shown): ArtefactVersion {
  const obstacle = obstacleTo(step, artefact);
  if (obstacle) conflict(obstacle.code, obstacle.why);
  const version = artefact.draft ?? artefact.published ?? conflict('no_draft', 'There is no draft.');
  requireCurrent({ row_version: artefact.row_version, artefact_hash: version.artefact_hash }, shown);
  return version;
}
