import { usualJourney } from '#core/studio/journey.ts';
import type { Candidate } from '#core/studio/kinds.ts';
import type { ArtefactContent, ImaginedOperation } from '#generated/api.ts';
import { caseTypeOf } from '#server/work/index.ts';
import type { RunContext } from './run-context.ts';
import { runPolicy } from './run-policy.ts';
import { runProfile } from './run-profile.ts';
import { runSkill } from './run-skill.ts';

/** Gives a candidate an input that has no faults, and nothing else. */
export async function runCandidate(
  context: RunContext,
  { kind, content }: Candidate,
  input: ArtefactContent,
): Promise<ArtefactContent> {
  switch (kind) {
    case 'policy':
      return runPolicy(context, content, input as ImaginedOperation);
    case 'skill_manifest':
      return runSkill(context, content, input);
    case 'agent_profile':
      return runProfile(context, content, input);
    case 'module_manifest':
      return usualJourney(content, caseTypeOf(content, String(input.case_type)));
  }
}
