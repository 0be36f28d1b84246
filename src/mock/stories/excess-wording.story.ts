import { negotiate, noteRequest, reportRejection } from '../negotiate.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';

/** An agent that asks an engineer, and builds its gate on the answer. */
export const story: Story = {
  startedHoursAgo: 0.7,
  async play(scene) {
    const agent = scene.as('config-agent');
    const onCase = await agent.openCase({
      module: 'configuration',
      title: 'Show the windscreen excess on fleet schedules',
      description: 'Drivers keep asking what the windscreen excess is. Please print it on the schedule.',
      customer_id: 'kestrel',
      owner_id: 'engineer',
    });
    const { id } = onCase;
    const papers = new StagePapers(agent, onCase);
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
    const title = 'Add the windscreen excess to the fleet schedule';
    const why = `${answer.by.name} answered: “${answer.text}”`;
    const revert = 'Publish version 12 again. Schedules already sent stay as they are.';
    const leaves = [{ op: 'add' as const, path: '/excesses/windscreen', to: answer.text }];
    const templates = [{ key: 'fleet-schedule', leaves }];
    await papers.specification({ product: 'FLEET', base_version: 12, title, why, templates });
    await agent.enterStage(id, 'plan');
    const step = { id: 'publish', text: 'Publish version 13 of the schedule' };
    await papers.obligations({ version: 1, steps: [{ ...step, state: 'open' }] });
    const opened = await agent.openGate(id, {
      key: 'change_review',
      packet: {
        title,
        why,
        target: 'Template fleet-schedule, version 12',
        risk: 'low',
        changes: [
          { target: 'Section 4, Excesses', before: { windscreen: null }, after: { windscreen: answer.text } },
        ],
        revert,
      },
    });
    const gate = await negotiate(agent, opened, noteRequest);
    if (gate.state === 'rejected') return reportRejection(agent, gate);
    await agent.enterStage(id, 'apply');
    await papers.obligations({
      version: 2,
      steps: [{ ...step, state: 'done' }],
      completion: { state: 'complete' },
    });
    await agent.enterStage(id, 'verify');
    await scene.pass(2);
    await agent.enterStage(id, 'sign_out');
    await papers.signOut(gate, {
      tested: 'A sample schedule shows the line.',
      artefact: 'fleet-schedule, version 13',
      revert,
    });
    await agent.post(id, {
      kind: 'result',
      payload: { outcome: 'done', text: 'Version 13 of the fleet schedule is published.' },
    });
  },
};
