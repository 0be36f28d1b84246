import { workCase } from '#runner/runner.ts';
import { bodyOf } from '#sdk/link.ts';
import { sendRequest } from '../requests.ts';
import { registerRunner, RUNNER_AGENT, runnerOptions } from '../runner.ts';
import type { Story } from '../story.ts';
import { SUPPORT, SUPPORT_ROUTES } from '../studio/artefacts.ts';
import { Desk } from '../studio/desk.ts';

const REQUEST = {
  title: 'The premium on HM-1020 is not the agreed one',
  text: 'We agreed 388.00 for HM-1020, and the schedule shows another amount.',
};
const MOST_WAITS = 10;

/** A profile is published, and the runner works a request with it. People decide whatever it waits for. */
export const story: Story = {
  startedHoursAgo: 1,
  async play(scene) {
    await scene.earlier(async (people, _then, { services, send }) => {
      await registerRunner(people, services);
      const desk = new Desk(people, 'engineer');
      const profile = await desk.draft({ kind: 'agent_profile', content: SUPPORT });
      await desk.release(await desk.draft({ kind: 'eval_set', content: SUPPORT_ROUTES }), {
        case: 'premium',
      });
      await desk.release(profile, { task: REQUEST.text });

      const requestId = await sendRequest(scene, 'customer3', {
        title: REQUEST.title,
        description: REQUEST.text,
      });
      await people.settle('engineer', requestId, {
        decision: 'take',
        agent_id: RUNNER_AGENT,
        case_type: 'data-fix',
      });
      const id =
        (await bodyOf(people.as('engineer').GET('/inbox/{id}', { params: { path: { id: requestId } } }))).case
          ?.id ?? '';
      for (let waits = 0; waits < MOST_WAITS; waits++) {
        await workCase(id, runnerOptions(services, send));
        await scene.pass(1);
        const [item] = (await scene.as('engineer').getCase(id)).waiting_on;
        if (item?.kind === 'question')
          await people.settle('engineer', item.id, { decision: 'answer', answer: 'It should be 388.00.' });
        else if (item) await people.decide('approver', item.id, 'approve');
      }
    });
  },
};
