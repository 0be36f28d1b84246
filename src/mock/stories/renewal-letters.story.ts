import { negotiate, noteRequest, reportRejection } from '../negotiate.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';

const packet = {
  title: 'Send 214 renewal letters again',
  what: 'Queue the renewal letters of the 3 December run again, for the policies whose letter never reached the printer.',
  why: 'The print supplier refused the batch because one file was too large. These policyholders have had no notice, and their renewals fall due in 19 days.',
  target: 'Document service, production',
  risk: 'medium',
  changes: [
    {
      target: 'Print job RN-1203',
      before: { state: 'refused', letters: 214, files: 1 },
      after: { state: 'queued', letters: 214, files: 5 },
    },
  ],
  expected_counts: { letters: 214, files: 5 },
  revert:
    'The job can be cancelled until the supplier collects it at 16:00. After that, the letters are in the post.',
  uncertainties: ['I have not checked whether any of these policies was cancelled after the first run.'],
};

const narrowed = {
  ...packet,
  title: 'Send 208 renewal letters again',
  what: `${packet.what} The 6 policies cancelled since then are left out.`,
  changes: [{ ...packet.changes[0], after: { state: 'queued', letters: 208, files: 5 } }],
  expected_counts: { letters: 208, files: 5 },
  uncertainties: ['Two addresses were changed last week. The letters use the new ones.'],
};

/** A gate that was sent back once, and now waits in its second version. */
export const story: Story = {
  startedHoursAgo: 3,
  async play(scene) {
    const agent = scene.as('support-agent');
    const onCase = await agent.openCase({
      module: 'support',
      title: 'December renewal letters never arrived',
      description: 'Several policyholders have rung to say that they had no renewal letter this month.',
      customer_id: 'marlow',
      owner_id: 'engineer',
      priority: 'high',
    });
    const { id } = onCase;
    const papers = new StagePapers(agent, onCase);
    const check = 'Policyholders have their renewal letters.';
    const steps = [
      'Find the print run',
      'See why it stopped',
      'Propose sending it again',
      'Confirm with the supplier',
    ];
    const plan = (done: number): Promise<unknown> =>
      agent.post(id, {
        kind: 'plan',
        payload: {
          predicted_minutes: 90,
          steps: steps.map((text, index) => ({
            text,
            state: index < done ? 'done' : index === done ? 'doing' : 'todo',
          })),
        },
      });
    await papers.arrival();
    await agent.enterStage(id, 'diagnose');
    await plan(0);
    await scene.pass(6);
    await agent.post(id, {
      kind: 'finding',
      payload: {
        severity: 'warning',
        text: 'The letters were made, but the print supplier refused the batch and nothing retried it.',
        facts: [
          { label: 'Print job', value: 'RN-1203' },
          { label: 'Letters', value: '214' },
          { label: 'Supplier’s reply', value: 'File over 200 MB' },
        ],
      },
    });
    await papers.solution(packet, { check });
    const first = await agent.openGate(id, { key: 'solution_review', packet, expires_in_s: 2 * 86_400 });
    await scene.pass(25);
    await scene.earlier((people) =>
      people.decide(
        'approver2',
        first.id,
        'request_changes',
        'Leave out policies cancelled since the run. They must not get a renewal letter.',
      ),
    );
    await scene.pass(4);
    await agent.post(id, {
      kind: 'progress',
      payload: { text: 'Checked all 214 against the policy records: 6 were cancelled after the run.' },
    });
    await papers.solution(narrowed, { check });
    const second = await agent.reviseGate({ id: first.id, row_version: 2 }, narrowed);

    scene.present();
    const gate = await negotiate(agent, second, noteRequest);
    if (gate.state === 'rejected') return reportRejection(agent, gate);
    await agent.enterStage(id, 'fix');
    await agent.post(id, {
      kind: 'progress',
      payload: { text: 'Approved. Queueing the letters in five files.' },
    });
    await scene.pass(3);
    await agent.enterStage(id, 'verify');
    await plan(steps.length);
    await agent.enterStage(id, 'wrap_up');
    await papers.experience(
      { layer: 'integration', text: packet.why },
      'Queue the run again in smaller files.',
      'document-service',
    );
    await agent.post(id, {
      kind: 'result',
      payload: { outcome: 'done', text: 'The supplier accepted all five files.' },
    });
  },
};
