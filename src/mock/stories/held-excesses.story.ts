import { establishShape } from '../propose-write.ts';
import type { Story } from '../story.ts';
import { lasting, SET_EXCESS } from '../targets/shapes.ts';

const REQUESTS = [
  { id: 10422, excess: '50.00', why: 'Row 1 of the signed schedule of amendments.' },
  { id: 10452, excess: '50.00', why: 'Row 2 of the signed schedule of amendments.' },
  { id: 10482, excess: '5000.00', why: 'Row 3 of the schedule. The scan is faint here, and I read 5000.' },
  { id: 10512, excess: '50.00', why: 'Row 4 of the signed schedule of amendments.' },
];

/** Small writes that policy holds in one batch. One of them deserves to be struck. */
export const story: Story = {
  startedHoursAgo: 3.5,
  async play(scene) {
    const agent = scene.as('config-agent');
    const { id, opened_at } = await agent.openCase({
      module: 'configuration',
      title: 'Lower the windscreen excess on four fleet policies',
      description: 'As agreed at renewal. The signed schedule of amendments lists the policies.',
      customer_id: 'kestrel',
      owner_id: 'engineer',
    });
    await establishShape(
      scene,
      agent,
      id,
      lasting(SET_EXCESS, opened_at, 60),
      'Brokers amend excesses every week.',
    );
    const held = [];
    for (const { why, ...parameters } of REQUESTS) {
      const title = `Set the windscreen excess of HM-${Math.floor(parameters.id / 10)} to ${parameters.excess}`;
      held.push(await agent.proposeWrite(id, { title, why, shape: SET_EXCESS.name, parameters }));
    }

    scene.present();
    const outcomes = await Promise.all(held.map((write) => agent.waitForWrite(write.id)));
    const landed = outcomes.filter(({ changes }) => changes.length > 0).length;
    if (landed > 0)
      await agent.claim(id, { claimed_outcome: `${landed} of the ${REQUESTS.length} excesses are changed.` });
    else
      await agent.post(id, {
        kind: 'result',
        payload: { outcome: 'no_change', text: 'None of the writes ran.' },
      });
  },
};
