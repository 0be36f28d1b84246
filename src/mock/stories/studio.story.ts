import type { AgentProfile, EvalSet, ModuleManifest } from '#generated/api.ts';
import type { Story } from '../story.ts';
import {
  COVER_CHECK,
  COVER_CHECK_CASES,
  POLICY_CASES,
  SUPPORT_CASES,
  TRIAGE,
  TRIAGE_CASES,
} from '../studio/artefacts.ts';
import { Desk } from '../studio/desk.ts';

const DAY_MINUTES = 24 * 60;
const TASK = { task: 'The excess on HM-1007 is not the one that we agreed.' };

async function releaseSet(desk: Desk, content: EvalSet): Promise<void> {
  await desk.release(await desk.draft({ kind: 'eval_set', content }), { case: content.cases[0]?.id });
}

function triageWith(position: number, instruction: string): AgentProfile {
  return { ...TRIAGE, instructions: TRIAGE.instructions.toSpliced(position, 0, instruction) };
}

/** Eval sets, a skill and a profile are published. A later profile is rolled back while one agent still has it. */
const published: Story = {
  startedHoursAgo: 12 * 24,
  async play(scene) {
    await scene.earlier(async (people) => {
      const desk = new Desk(people, 'engineer');
      await releaseSet(desk, POLICY_CASES);
      await releaseSet(desk, SUPPORT_CASES);
      const skill = await desk.draft({ kind: 'skill_manifest', content: COVER_CHECK });
      await releaseSet(desk, COVER_CHECK_CASES);
      await desk.release(skill, { number: 'HM-1007' });
      const profile = await desk.draft({ kind: 'agent_profile', content: TRIAGE });
      await releaseSet(desk, TRIAGE_CASES);
      await desk.release(profile, TASK);

      await scene.pass(DAY_MINUTES / 4);
      const content = triageWith(
        1,
        'When the task mentions "claim", ask "Which claim number is this about?"',
      );
      await desk.release(await desk.draft({ kind: 'agent_profile', content }), TASK);
      await scene.as('config-agent').fetchProfile(TRIAGE.key);
      await scene.pass(90);
      await desk.rollBack(profile, 1, 'It asks for a claim number even when the broker has given one.');
      await scene.as('support-agent').fetchProfile(TRIAGE.key);
    });
  },
};

/** One draft fails its evaluation, and another waits for approval. */
const drafts: Story = {
  startedHoursAgo: 3,
  async play(scene) {
    await scene.earlier(async (people) => {
      const desk = new Desk(people, 'engineer');
      const hasty = triageWith(2, 'When the task mentions "premium" or "price", set route to "data_fix".');
      await desk.tryAndEvaluate(await desk.draft({ kind: 'agent_profile', content: hasty }), TASK);

      const support = (await desk.find('module_manifest', 'support'))?.published?.content as ModuleManifest;
      const case_types = support.case_types.map((type) =>
        type.key === 'incident'
          ? { ...type, claim_policy: { ...type.claim_policy, on_unverified: 'block' as const } }
          : type,
      );
      await desk.tryAndEvaluate(
        await desk.draft({ kind: 'module_manifest', content: { ...support, case_types } }),
        { case_type: 'incident' },
      );
    });
  },
};

export const story: Story[] = [published, drafts];
