import { sha256Hex } from '#core/json/hash.ts';
import type { KnowledgeContent, KnowledgeEntry, NewKnowledgeProposal } from '#generated/api.ts';
import {
  COMMISSION_IMPORT,
  HANDBOOK,
  RENEWAL_RUNBOOK,
  SUSPENDED_MANDATE,
  type Lesson,
} from '../knowledge-texts.ts';
import type { PersonaId } from '../organisation.ts';
import { wrapUp } from '../routines.ts';
import type { Scene, Story } from '../story.ts';

async function proposeAndAccept(
  scene: Scene,
  author: PersonaId,
  proposal: NewKnowledgeProposal,
): Promise<void> {
  const { id } = await scene.as(author).proposeKnowledge(proposal);
  await scene.pass(12);
  await scene.earlier((people) => people.settle('approver2', id, { decision: 'approve' }));
}

async function readRunbook(scene: Scene): Promise<KnowledgeEntry> {
  const [found] = await scene
    .as('engineer')
    .searchKnowledge(RENEWAL_RUNBOOK.title, { domain: RENEWAL_RUNBOOK.domain });
  return scene.as('engineer').readKnowledge(found?.id ?? '');
}

function reworded({ content }: KnowledgeEntry, old: string, replacement: string): KnowledgeContent {
  return { ...content, body: content.body.replace(old, replacement) };
}

/** A Support case that ends with an experience entry, which its closing proposes. */
function lesson(startedHoursAgo: number, title: string, taught: Lesson, isAccepted: boolean): Story {
  return {
    startedHoursAgo,
    async play(scene) {
      const agent = scene.as('support-agent');
      const { id } = await agent.openCase({
        module: 'support',
        title,
        customer_id: 'alder',
        owner_id: 'engineer',
      });
      await agent.post(id, {
        kind: 'plan',
        payload: { steps: [{ text: 'Find the cause' }, { text: 'Write it down' }], predicted_minutes: 30 },
      });
      await scene.pass(25);
      await agent.post(id, { kind: 'finding', payload: { text: taught.mechanism.text } });
      const symptom = { ...taught.symptom, hash: sha256Hex(taught.symptom.normalised) };
      await agent.storePaper(id, {
        contract: 'experience-entry',
        document: { ...taught, symptom, links: [] },
      });
      await wrapUp(agent, id);
      await scene.earlier(async (people) => {
        await people.act('engineer', id, 'close');
        if (!isAccepted) return;
        await scene.pass(20);
        await people.acceptLatestProposal('approver');
      });
    },
  };
}

const handbook: Story = {
  startedHoursAgo: 38 * 24,
  async play(scene) {
    for (const content of [RENEWAL_RUNBOOK, ...HANDBOOK])
      await proposeAndAccept(scene, 'engineer', {
        content,
        reason: 'Moved here from the team wiki, so that agents can read it.',
      });
  },
};

const correction: Story = {
  startedHoursAgo: 17 * 24,
  async play(scene) {
    const entry = await readRunbook(scene);
    const content = reworded(
      entry,
      'Run the job again for the whole night.',
      'Run the job again with `--only-failed`. A full run sends every letter twice.',
    );
    await proposeAndAccept(scene, 'support-agent', {
      entry,
      content,
      reason: 'A full run sent 212 customers a second renewal letter.',
    });
  },
};

/** Two people change the runbook at once, which leaves the slower proposal in conflict. */
const crossedEdits: Story = {
  startedHoursAgo: 27,
  async play(scene) {
    const entry = await readRunbook(scene);
    await scene.as('support-agent').proposeKnowledge({
      entry,
      content: reworded(
        entry,
        'Tell the brokers whose renewals were late.',
        'Tell the brokers whose renewals were late, and list the policies for each.',
      ),
      reason: 'Brokers wrote back each time to ask which policies were affected.',
    });
    const content = reworded(entry, 'starts at 01:30', 'starts at 02:15');
    await proposeAndAccept(scene, 'lead', { entry, content, reason: 'The job now waits for the bank file.' });
  },
};

export const story: Story[] = [
  handbook,
  lesson(23 * 24, 'Commission counted twice on a broker statement', COMMISSION_IMPORT, true),
  correction,
  lesson(9 * 24, 'Statement total is higher than its lines', COMMISSION_IMPORT, true),
  crossedEdits,
  lesson(5, 'Reinstated policy collects no instalments', SUSPENDED_MANDATE, false),
];
