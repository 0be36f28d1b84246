import { establishShape, reportNoChange, seeThrough } from '../propose-write.ts';
import type { Story } from '../story.ts';
import { OVERCHARGED } from '../targets/policy-database.ts';
import { CORRECT_PREMIUM, lasting } from '../targets/shapes.ts';

/** A wrong premium, fixed by a gated write and verified by read-back. */
export const story: Story = {
  startedHoursAgo: 1.2,
  async play(scene) {
    const agent = scene.as('support-agent');
    const { id, opened_at } = await agent.openCase({
      module: 'support',
      case_type: 'data-fix',
      priority: 'high',
      title: 'Three home renewals are ten times too dear',
      description: 'Three of our clients were quoted 4,125.00 to renew. Last year they paid about 400.',
      customer_id: 'alder',
      owner_id: 'engineer',
    });
    const steps = [
      { text: 'Find every policy with that premium' },
      { text: 'Correct them by a governed write' },
      { text: 'Have the result read back' },
    ];
    await agent.post(id, { kind: 'plan', payload: { steps, predicted_minutes: 90 } });
    await agent.read(id, {
      connector: 'policy-db',
      query: { table: 'policies', where: [{ column: 'premium', is: '=', value: OVERCHARGED.wrong }] },
    });
    await scene.pass(9);
    await agent.post(id, {
      kind: 'finding',
      payload: {
        text: 'HM-1040, HM-1043 and HM-1046 hold 4125.00, and the rating sheet says 412.50. No other policy holds that amount.',
      },
    });
    await establishShape(
      scene,
      agent,
      id,
      lasting(CORRECT_PREMIUM, opened_at, 90),
      'Import errors in premiums recur. Each use still comes to a gate.',
    );

    const wanted = {
      title: 'Correct three home premiums from 4125.00 to 412.50',
      why: 'The renewal import moved the decimal point. The direct debits go out on the first of the month.',
      shape: CORRECT_PREMIUM.name,
      parameters: OVERCHARGED,
      uncertainties: ['Renewal letters with the wrong amount may already have been posted.'],
    };
    const proposed = await agent.proposeWrite(id, wanted);

    scene.present();
    const write = await seeThrough(agent, proposed, wanted);
    if (write.state !== 'committed' && write.state !== 'reverted') return reportNoChange(agent, write);
    await scene.pass(1);
    await agent.claim(id, { claimed_outcome: 'All three policies now renew at 412.50.' });
  },
};
