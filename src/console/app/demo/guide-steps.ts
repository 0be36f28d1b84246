import type { MockGuide } from '#generated/api.ts';

export interface GuideStep {
  persona: string;
  /** Follows "as". */
  role: string;
  path: string;
  title: string;
  text: string;
  /** Present where the step has something to do. */
  isDone?: boolean;
}

function whatTheAgentDid({ approved, refused }: MockGuide): string {
  if (approved) return 'It found the cause, and waited at a gate until its change was approved.';
  if (refused) return 'It found the cause and asked to change the policy database, which was not approved.';
  return 'It has found the cause and wants to change the policy database. It cannot do that alone, so it waits at a gate.';
}

function whatWasChecked({ approved, refused, verified, asked }: MockGuide): string {
  if (verified)
    return `The server read the rows back itself to verify the claim.${asked ? '' : ' Now choose “Ask to accept” in the side panel.'}`;
  if (refused) return 'The change was not approved, so nothing ran and there is nothing to verify.';
  if (approved)
    return 'The change is approved. It counts as done only once the server has read the rows back.';
  return 'The change still waits for approval, so nothing has run or been checked. Go back and approve it to see the check.';
}

function whatTheCustomerSees({ asked, accepted }: MockGuide): string {
  if (accepted) return 'Joan saw what was done, what was checked and what was not, and accepted it.';
  if (asked)
    return 'Joan sees what was done, what was checked and what was not. Accept it, and the case closes.';
  return 'Nobody has asked Joan to accept anything yet, so she sees only how far her request has come.';
}

/** Each step says what is true of the story now, whatever the viewer skipped or refused. */
export function guideSteps(story: MockGuide): GuideStep[] {
  const { request_id, case_id, gate_id, approved, refused, asked, accepted } = story;
  const customer = { persona: 'customer', role: 'the customer' };
  const engineer = { persona: 'engineer', role: 'the engineer' };
  const auditor = { persona: 'auditor', role: 'the auditor' };
  return [
    {
      ...customer,
      path: `client/requests/${request_id}`,
      title: 'A customer asks for help.',
      text: 'Three of Joan’s clients were quoted ten times too much. She sees progress in plain words, and nothing internal.',
    },
    {
      ...engineer,
      path: `cases/${case_id}`,
      title: 'An agent works the case.',
      text: whatTheAgentDid(story),
    },
    {
      persona: 'approver',
      role: 'the approver',
      path: `inbox?item=${gate_id}`,
      title: 'Approve the exact change.',
      text: refused
        ? 'This was not approved, so the server will never run it.'
        : 'These are the real rows, before and after. The server runs this and nothing else, once.',
      isDone: refused ? undefined : approved,
    },
    {
      ...engineer,
      path: `cases/${case_id}`,
      title: 'The agent’s word is not enough.',
      text: whatWasChecked(story),
      isDone: asked,
    },
    {
      ...customer,
      path: `client/requests/${request_id}${asked ? '/acceptance' : ''}`,
      title: 'The customer has the last word.',
      text: whatTheCustomerSees(story),
      isDone: accepted,
    },
    {
      ...auditor,
      path: 'metrics',
      title: 'Every figure comes from the ledger.',
      text: 'Whatever you decided is already counted. Open a figure to see the records behind it.',
    },
    {
      ...auditor,
      path: 'control/ledger',
      title: 'Do not take the server’s word either.',
      text: 'Verify the whole record in this browser. If one record had been changed or removed, it would say which.',
    },
  ];
}
