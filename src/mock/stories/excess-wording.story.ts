import { negotiate, noteRequest, reportRejection } from '../negotiate.ts';
import type { Story } from '../story.ts';

/** An agent that asks an engineer, and builds its gate on the answer. */
export const story: Story = {
  startedHoursAgo: 0.7,
  async play(scene) {
    const agent = scene.as('config-agent');
    const { id } = await agent.openCase({
      module: 'configuration',
      title: 'Show the windscreen excess on fleet schedules',
      description: 'Drivers keep asking what the windscreen excess is. Please print it on the schedule.',
      customer_id: 'kestrel',
      owner_id: 'engineer',
    });
    await agent.post(id, {
      kind: 'finding',
      payload: {
        text: 'The fleet product has two windscreen excesses: 75.00 for a replacement and 10.00 for a repair. The schedule has room for one line.',
      },
    });
    const question = await agent.ask(id, {
      text: 'Which windscreen excess should the schedule show?',
      options: ['Both, on one line', 'The replacement excess only', 'The repair excess only'],
    });

    scene.present();
    const { answer } = await agent.waitForAnswer(question);
    if (!answer) {
      await agent.post(id, {
        kind: 'failure',
        payload: { text: 'Nobody answered, so I left the schedule as it is.', retryable: true },
      });
      return;
    }
    await scene.pass(2);
    const opened = await agent.openGate(id, {
      packet: {
        title: 'Add the windscreen excess to the fleet schedule',
        why: `${answer.by.name} answered: “${answer.text}”`,
        target: 'Template fleet-schedule, version 12',
        risk: 'low',
        changes: [
          { target: 'Section 4, Excesses', before: { windscreen: null }, after: { windscreen: answer.text } },
        ],
        revert: 'Publish version 12 again. Schedules already sent stay as they are.',
      },
    });
    const gate = await negotiate(agent, opened, noteRequest);
    if (gate.state === 'rejected') return reportRejection(agent, gate);
    await agent.post(id, {
      kind: 'result',
      payload: { outcome: 'done', text: 'Version 13 of the fleet schedule is published.' },
    });
  },
};
