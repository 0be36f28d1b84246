import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';

const CAUSE =
  'The certificate prints the start of cover in UTC and labels it local time. The stored times are right.';

/** A handover that waits in the Inbox. The agent goes on when it is reported back, or turned down. */
export const story: Story = {
  startedHoursAgo: 2.2,
  async play(scene) {
    const agent = scene.as('support-agent');
    const opened = await agent.openCase({
      module: 'support',
      title: 'Certificates show cover starting an hour early',
      description: 'Vans that we added in the summer at 09:00 have certificates that say 08:00.',
      customer_id: 'kestrel',
      owner_id: 'engineer',
    });
    const { id } = opened;
    const arrival = await new StagePapers(agent, opened).arrival();
    await agent.enterStage(id, 'diagnose');
    await scene.pass(14);
    await agent.post(id, { kind: 'finding', payload: { text: CAUSE } });
    const asked = await agent.handOver(id, {
      to_module: 'development',
      case_type: 'defect',
      what: 'Print the start of cover in local time on certificates',
      why: `${CAUSE} No setting governs it, so the code must change.`,
      done_means: [
        'A van added at 09:00 in summer gets a certificate that says 09:00.',
        'Winter certificates do not change.',
      ],
      paper_ids: [arrival.paper_id],
      inherit_reads: true,
    });

    scene.present();
    const { state, packet } = await agent.waitForHandover(asked.id);
    const { completion } = packet;
    if (completion && completion.result !== 'failed') {
      const text = `Development reports: ${completion.summary}`;
      await agent.post(id, { kind: 'result', payload: { outcome: completion.result, text } });
    } else {
      const text = `The handover ${completion ? 'failed' : `was ${state}`}, and Support cannot change the code.`;
      await agent.post(id, { kind: 'failure', payload: { text, retryable: true } });
    }
  },
};
