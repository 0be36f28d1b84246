import { establishShape } from '../propose-write.ts';
import { wrapUp } from '../routines.ts';
import type { Story } from '../story.ts';
import { lasting, MOVE_RENEWAL } from '../targets/shapes.ts';

const STARTED_DAYS_AGO = 12;
const DAYS_LEFT = 3;

/** Past writes under a shape that is about to expire: three that policy allowed, one of them reverted, and a letter. */
export const story: Story = {
  startedHoursAgo: STARTED_DAYS_AGO * 24,
  async play(scene) {
    const agent = scene.as('support-agent');
    const { id, opened_at } = await agent.openCase({
      module: 'support',
      case_type: 'data-fix',
      title: 'Renew both Marlow show homes on the same day',
      customer_id: 'marlow',
      owner_id: 'engineer',
    });
    const shape = lasting(MOVE_RENEWAL, opened_at, STARTED_DAYS_AGO + DAYS_LEFT);
    await establishShape(
      scene,
      agent,
      id,
      shape,
      'A two-week trial of moving renewal dates without a gate for each.',
    );

    const move = async (policy: number): ReturnType<typeof agent.waitForWrite> => {
      const title = `Move the renewal of HM-${policy} to 1 October`;
      const parameters = { id: policy, date: '2027-10-01' };
      const write = await agent.proposeWrite(id, {
        title,
        why: 'The customer asked for one renewal date.',
        shape: shape.name,
        parameters,
      });
      await scene.pass(4);
      return agent.waitForWrite(write.id);
    };
    await move(1052);
    const mistaken = await move(1054);
    const revert = await agent.revertWrite(mistaken, 'HM-1054 belongs to someone else. I misread 1055.');
    await scene.pass(14);
    await scene.earlier((people) => people.decide('approver', revert.gate_id ?? '', 'approve'));
    await move(1055);

    const path = `/letters/${id}-renewal`;
    const letter = await agent.proposeWrite(id, {
      title: 'Confirm the new renewal date by letter',
      why: 'A change of renewal date must be confirmed in writing.',
      shape: {
        ...shape,
        name: 'confirm-renewal',
        title: 'Post one confirmation',
        connector: 'letters',
        form: 'E',
        parameters: {},
        steps: [
          {
            kind: 'http',
            method: 'POST',
            path,
            landed_path: path,
            body: { policies: ['HM-1052', 'HM-1055'], renews_on: '2027-10-01' },
            count: '1',
          },
        ],
      },
    });
    await scene.pass(22);
    await scene.earlier((people) => people.decide('approver', letter.gate_id ?? '', 'approve'));
    await scene.pass(2);
    await agent.claim(id, { claimed_outcome: 'Both policies renew on 1 October, and the letter is posted.' });
    await wrapUp(agent, id);
    await scene.earlier((people) => people.act('engineer', id, 'close'));
  },
};
