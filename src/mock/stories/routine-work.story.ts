import type { PersonaId } from '../organisation.ts';
import { takenRequest } from '../requests.ts';
import { ROUTINES, type BuiltInModule, type Leaf } from '../routines.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';

type Ending = 'approved' | 'rejected' | 'cancelled';
type Errand = [
  module: BuiltInModule,
  title: string,
  description: string,
  finding: string,
  proposal: string,
  ending: Ending,
  leaf?: Leaf,
];

const AGENTS: Record<BuiltInModule, PersonaId> = {
  support: 'support-agent',
  configuration: 'config-agent',
  development: 'dev-agent',
};
const CUSTOMERS: PersonaId[] = ['customer', 'customer2', 'customer3'];
const RETURNED_ONCE = 7;
const APPROVERS: PersonaId[] = ['approver', 'approver2'];

// prettier-ignore
const ERRANDS: Errand[] = [
  ['support', 'Broker statement shows one commission twice', 'Our November statement has the same 61.20 on two lines.', 'A retried import posted the same commission line twice.', 'Reverse the second commission line', 'approved'],
  ['configuration', 'Add flood zone 3b to home rating', 'We cannot quote for homes on the new estate by the river.', 'Zone 3b is in the new flood data but has no rating factor.', 'Add a factor of 1.35 for zone 3b', 'approved', ['HOME', { op: 'add', path: '/rating/flood_zone/3b', to: '1.35' }]],
  ['development', 'Quote API times out on large fleets', 'Any fleet of more than 200 vehicles ends in a time-out.', 'Each vehicle is rated by a query of its own.', 'Deploy batched vehicle rating', 'approved'],
  ['support', 'Direct debit taken after cancellation', 'Our client cancelled on Monday, and was charged on Wednesday.', 'The mandate was cancelled an hour after the bank file was cut.', 'Refund the payment of 42.18', 'approved'],
  ['support', 'No-claims years missing at renewal', 'He has nine years, and the renewal gives him none.', 'The proof was uploaded but never linked to the driver.', 'Link the proof and rate the renewal again', 'approved'],
  ['configuration', 'Raise the contents limit to 90,000', 'We are losing larger households at 75,000.', 'The limit is set in the product and again in the reinsurance treaty.', 'Raise the limit in the product only', 'rejected', ['HOME', { op: 'replace', path: '/covers/CONTENTS/limit', from: '75000.00', to: '90000.00' }]],
  ['development', 'Schedules print the wrong currency sign', 'Our Irish clients get pounds where they should get euros.', 'The template takes the currency from the server, not the policy.', 'Deploy the template fix', 'approved'],
  ['support', 'Portal sign-in loops for one broker', 'One colleague is sent back to the sign-in page every time.', 'Their account is in two broker groups with the same code.', 'Remove the account from the closed group', 'approved'],
  ['configuration', 'New courtesy car add-on', 'Clients keep asking for it, and our competitors have it.', 'The add-on needs one cover, one price row and a line on the schedule.', 'Add the courtesy car cover', 'approved', ['MOTOR', { op: 'add', path: '/covers/COURTESY_CAR/price', to: '24.00' }]],
  ['support', 'Claim letter sent to an old address', 'Our client moved in October, and has heard nothing of her claim.', 'The address was changed after the letter was queued.', 'Send the letter again', 'cancelled'],
  ['development', 'Nightly bordereau misses late policies', 'Policies that are bound after eleven at night are not in the file.', 'The export cuts off at midnight UTC, not local midnight.', 'Deploy the cut-off fix', 'approved'],
  ['support', 'Instalment plan is a penny short', 'Twelve payments of 33.33 do not make 399.97.', 'Rounding is applied to each instalment and never made up.', 'Add the penny to the last instalment', 'approved'],
  ['configuration', 'Withdraw the legal expenses add-on', 'Hardly anyone buys it, and we would like it gone.', 'It is still on 1,140 live policies.', 'Remove the cover from all policies at once', 'rejected', ['MOTOR', { op: 'remove', path: '/covers/LEGAL/price', from: '19.00' }]],
  ['support', 'Certificate shows a sold vehicle', 'The van was sold in June, and is still on the certificate.', 'The vehicle was removed, but the certificate was not made again.', 'Issue the certificate again', 'approved'],
  ['development', 'Address look-up fails for new postcodes', 'Nothing is found for the new streets in our town.', 'The postcode file was last loaded in the spring.', 'Deploy a monthly load of the postcode file', 'approved'],
  ['configuration', 'Change the young driver excess to 350', 'As agreed at the quarterly review.', 'The excess is one row of the motor product.', 'Set the young driver excess to 350.00', 'approved', ['MOTOR', { op: 'replace', path: '/excesses/young_driver', from: '300.00', to: '350.00' }]],
];

/** The weeks of ordinary cases behind the ones that are still open. */
export const story: Story[] = ERRANDS.map(
  ([module, title, description, finding, proposal, ending, leaf], index) => ({
    startedHoursAgo: (ERRANDS.length - index) * 41 + 6,
    async play(scene) {
      const agent = scene.as(AGENTS[module]);
      const routine = ROUTINES[module];
      const owner = index % 3 === 0 ? 'lead' : 'engineer';
      // Spreads waits and estimates without chance, so that every start makes the same history.
      const minutes = (least: number, span: number): number => least + ((index * 37) % span);

      const customer = CUSTOMERS[index % CUSTOMERS.length] ?? 'customer';
      const { onCase, requestId } = await takenRequest(
        scene,
        customer,
        { module, title, description },
        { owner, agent: AGENTS[module], case_type: routine.caseType },
      );
      const { id } = onCase;
      const work = { agent, id, papers: new StagePapers(agent, onCase), finding, proposal, leaf };
      const steps = [{ text: 'Find the cause' }, { text: 'Propose a fix' }, { text: 'Apply it' }];
      await agent.post(id, { kind: 'plan', payload: { steps, predicted_minutes: minutes(45, 70) } });
      await scene.pass(minutes(8, 25));
      await agent.post(id, { kind: 'finding', payload: { text: finding } });
      await routine.prepare(work);
      const gate = await agent.openGate(id, {
        key: routine.gate,
        packet: { title: proposal, why: finding, risk: ending === 'rejected' ? 'high' : 'low' },
      });
      await scene.pass(minutes(6, 95));

      await scene.earlier(async (people) => {
        const approver = APPROVERS[index % APPROVERS.length] ?? 'approver';
        if (ending === 'cancelled')
          return people.act(
            owner,
            id,
            'cancel',
            'The customer rang: the letter was forwarded and has arrived.',
          );
        if (ending === 'rejected')
          await people.decide(approver, gate.id, 'reject', 'Underwriting has to agree to this first.');
        else await people.decide(approver, gate.id, 'approve');
        await scene.pass(minutes(3, 12));
        if (ending === 'approved') await routine.finish(work, await agent.waitForDecision(gate.id));
        const payload =
          ending === 'approved'
            ? ({ outcome: 'done', text: 'Done as approved.' } as const)
            : ({ outcome: 'no_change', text: 'Nothing was changed.' } as const);
        await agent.post(id, { kind: 'result', payload });
        if (ending === 'rejected') return people.act(owner, id, 'close');
        await people.askToAccept(owner, id, `${finding} What we did about it: ${proposal.toLowerCase()}.`);
        await scene.pass(minutes(10, 50));
        if (index === RETURNED_ONCE) {
          await people.judge(customer, requestId, 'It still happens on one of our computers.');
          await people.askToAccept(
            owner,
            id,
            'That computer kept the old sign-in. Signing out once clears it.',
          );
        }
        await people.judge(customer, requestId);
        if (module === 'support') await people.acceptLatestProposal(approver);
      });
    },
  }),
);
