import { excerpt } from '#core/text/words.ts';
import { DATA_FIX_TRIAGE, fixData } from '../data-fix.ts';
import { policyEdit } from '../policy-edit.ts';
import { sendRequest, takenRequest } from '../requests.ts';
import type { Story } from '../story.ts';

const awaitingAcceptance: Story = {
  startedHoursAgo: 20,
  async play(scene) {
    const agent = scene.as('support-agent');
    const wanted = {
      title: 'A client’s name is misspelt on her schedule',
      description:
        'Policy HM-1055 is in the name of Eilidh Munro, but she has married and is now Eilidh Munro-Reid. Could you correct it before her renewal?',
    };
    const { onCase } = await takenRequest(scene, 'customer', wanted, DATA_FIX_TRIAGE);
    const title = 'Correct the holder of HM-1055';
    const shape = policyEdit(title, [1055], { holder: 'Eilidh Munro-Reid' });
    await fixData(scene, agent, onCase, {
      title,
      why: 'The broker has seen the certificate.',
      shape,
    });
    await agent.claim(onCase.id, { claimed_outcome: 'HM-1055 is now held by Eilidh Munro-Reid.' });
    await scene.earlier((people) =>
      people.askToAccept(
        'engineer',
        onCase.id,
        'HM-1055 is now in the name of Eilidh Munro-Reid. Her next schedule will show it.',
      ),
    );
  },
};

const askingTheCustomer: Story = {
  startedHoursAgo: 3.5,
  async play(scene) {
    const agent = scene.as('support-agent');
    const wanted = {
      title: 'Can we have last month’s commission statement again?',
      description: 'The copy that you sent will not open on our side.',
    };
    const { onCase } = await takenRequest(scene, 'customer', wanted, {
      ...DATA_FIX_TRIAGE,
      case_type: 'question',
    });
    const question_id = await agent.ask(onCase.id, { text: 'Which export format does the broker need?' });
    await scene.earlier((people) =>
      people.as('engineer').POST('/cases/{id}/request/replies', {
        params: { path: { id: onCase.id } },
        body: {
          question_id,
          text: 'How would you like the statement?',
          options: ['As a PDF', 'As a spreadsheet'],
        },
      }),
    );

    scene.present();
    const { answer } = await agent.waitForAnswer(question_id);
    if (!answer) return;
    await agent.enterStage(onCase.id, 'wrap_up');
    const text = `The customer answered “${excerpt(answer.text, 200)}”. A real agent would send the statement now; this script ends here.`;
    await agent.post(onCase.id, { kind: 'result', payload: { outcome: 'no_change', text } });
  },
};

const notYetTaken: Story = {
  startedHoursAgo: 0.3,
  async play(scene) {
    await sendRequest(scene, 'customer2', {
      module: 'configuration',
      title: 'Add breakdown cover to our fleet product',
      description:
        'We would like to offer roadside breakdown at 45.00 a vehicle from April. The wording is with our compliance officer, compliance@kestrel.example.',
    });
  },
};

export const story: Story[] = [awaitingAcceptance, askingTheCustomer, notYetTaken];
