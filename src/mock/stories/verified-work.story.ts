import { DATA_FIX_TRIAGE, fixData } from '../data-fix.ts';
import { FAR_OFF, policyEdit, writeApproved } from '../policy-edit.ts';
import { takenRequest } from '../requests.ts';
import { wrapUp } from '../routines.ts';
import type { Story } from '../story.ts';

interface DataFix {
  problem: string;
  why: string;
  title: string;
  ids: number[];
  values: Record<string, string>;
  claimed_outcome: string;
}

const DATA_FIXES: DataFix[] = [
  {
    problem: 'Two policies renew on the wrong day',
    why: 'The broker asked for a common renewal date, and it was noted but never entered.',
    title: 'Move both renewals to 1 September',
    ids: [1032, 1033],
    values: { renews_on: '2027-09-01' },
    claimed_outcome: 'HM-1032 and HM-1033 now renew on 1 September 2027.',
  },
  {
    problem: 'A policy still has the old trading name',
    why: 'The change of name reached the billing system only.',
    title: 'Correct the holder of HM-1035',
    ids: [1035],
    values: { holder: 'Tern Logistics' },
    claimed_outcome: 'HM-1035 is now held by Tern Logistics.',
  },
];

const dataFixes = DATA_FIXES.map(({ problem, why, title, ids, values, claimed_outcome }, index): Story => ({
  startedHoursAgo: 310 - index * 170,
  async play(scene) {
    const agent = scene.as('support-agent');
    const wanted = { title: problem, description: `${problem}. Could you correct it?` };
    const { onCase, requestId } = await takenRequest(scene, 'customer2', wanted, DATA_FIX_TRIAGE);
    await fixData(scene, agent, onCase, { title, why, shape: policyEdit(title, ids, values) });
    await agent.claim(onCase.id, { claimed_outcome });
    await scene.earlier(async (people) => {
      await people.askToAccept('engineer', onCase.id, claimed_outcome);
      await people.judge('customer2', requestId);
    });
  },
}));

const lostLetter: Story = {
  startedHoursAgo: 75,
  async play(scene) {
    const agent = scene.as('support-agent');
    const { id } = await agent.openCase({
      module: 'support',
      case_type: 'incident',
      title: 'A renewal notice was lost in an outage',
      customer_id: 'alder',
      owner_id: 'lead',
    });
    const title = 'Send the renewal notice for HM-1034 again';
    const path = '/letters/renewal-notice-1034';
    await writeApproved(scene, agent, id, {
      title,
      why: 'The letter service was down when the notice was due, and has no record of it.',
      shape: {
        schema_version: 1,
        name: 'resend-notice',
        title,
        connector: 'letters',
        form: 'E',
        parameters: {},
        steps: [
          { kind: 'http', method: 'POST', path, landed_path: path, body: { policy: 'HM-1034' }, count: '1' },
        ],
        case_types: ['incident'],
        expires_at: FAR_OFF,
      },
    });
    await agent.claim(id, {
      claimed_outcome: 'The letter service is back, and the notice has been sent.',
      checks: [{ connector: 'letters', path: '/health' }],
    });
    await wrapUp(agent, id);
    await scene.earlier((people) => people.act('lead', id, 'close'));
  },
};

export const story: Story[] = [...dataFixes, lostLetter];
