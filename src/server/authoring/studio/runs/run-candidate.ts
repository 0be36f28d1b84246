import { usualJourney } from '#core/studio/journey.ts';
import type { Candidate } from '#core/studio/kinds.ts';
import type { ArtefactContent, ImaginedOperation } from '#generated/api.ts';
import { caseTypeOf } from '#server/work/journeys/manifests.ts';
import type { Bench } from './bench.ts';
import { runPolicy } from './run-policy.ts';
import { runProfile } from './run-profile.ts';
import { runSkill } from './run-skill.ts';

/** Gives a candidate an input that has no faults, and nothing else. */
export async function runCandidate(
  bench: Bench,
  { kind, content }: Candidate,
  input: ArtefactContent,
): Promise<ArtefactContent> {
  switch (kind) {
    case 'policy':
      return runPolicy(bench, content, input as ImaginedOperation);
    case 'skill_manifest':
      return runSkill(bench, content, input);
    case 'agent_profile':
      return runProfile(bench, content, input);
    case 'module_manifest':
      return usualJourney(content, caseTypeOf(content, String(input.case_type)));
  }
}
