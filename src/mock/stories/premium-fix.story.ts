import type { NewRequest } from '#generated/api.ts';
import { agreeSolution, DATA_FIX_TRIAGE } from '../data-fix.ts';
import { establishShape, reportNoChange, seeThrough } from '../propose-write.ts';
import { takenRequest } from '../requests.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';
import { OVERCHARGED } from '../targets/policy-database.ts';
import { CORRECT_PREMIUM, lasting } from '../targets/shapes.ts';

export const PREMIUM_REQUEST: NewRequest = {
  title: 'Three home renewals are ten times too dear',
  description:
    'Three of our clients were quoted 4,125.00 to renew. Last year they paid about 400. Please ring me on 020 7946 0142 if you need their names.',
  urgent: true,
};

const CAUSE = 'The renewal import moved the decimal point.';
const FIX = 'Set the three premiums back to the rating sheet';
const WRITE = {
  title: 'Correct three home premiums from 4125.00 to 412.50',
  why: `${CAUSE} The direct debits go out on the first of the month.`,
  shape: CORRECT_PREMIUM.name,
  parameters: OVERCHARGED,
  uncertainties: ['Renewal letters with the wrong amount may already have been posted.'],
};

/** A wrong premium, fixed by a gated write and verified by read-back. The guide follows this story. */
export const story: Story = {
  startedHoursAgo: 0.5,
  async play(scene) {
    const agent = scene.as('support-agent');
    const { onCase } = await takenRequest(scene, 'customer', PREMIUM_REQUEST, {
      ...DATA_FIX_TRIAGE,
      reply: 'Thank you, Joan. We are on it, and will have it put right before the direct debits go out.',
    });
    const { id, opened_at } = onCase;
    const papers = new StagePapers(agent, onCase);
    const steps = [
      { text: 'Find every policy with that premium' },
      { text: 'Correct them by a governed write' },
      { text: 'Have the result read back' },
    ];
    await agent.post(id, { kind: 'plan', payload: { steps, predicted_minutes: 90 } });
    await agent.enterStage(id, 'diagnose');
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
    await agreeSolution(scene, agent, onCase, { title: FIX, why: CAUSE });
    await establishShape(
      scene,
      agent,
      id,
      lasting(CORRECT_PREMIUM, opened_at, 90),
      'Import errors in premiums recur. Each use still comes to a gate.',
    );
    const proposed = await agent.proposeWrite(id, WRITE);

    scene.present();
    const write = await seeThrough(agent, proposed, WRITE);
    if (write.state !== 'committed' && write.state !== 'reverted') return reportNoChange(agent, write);
    await agent.enterStage(id, 'verify');
    await scene.pass(1);
    await agent.enterStage(id, 'wrap_up');
    await papers.experience({ layer: 'data', text: CAUSE }, FIX, 'policy-db');
    const text = 'Our renewal import had moved a decimal point. All three policies now renew at 412.50.';
    await agent.post(id, { kind: 'result', payload: { outcome: 'done', text } });
    await agent.claim(id, { claimed_outcome: 'All three policies now renew at 412.50.' });
  },
};
