import type { MockGuide } from '../../../generated/api.ts';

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

export function guideSteps({
  request_id,
  case_id,
  gate_id,
  approved,
  asked,
  accepted,
}: MockGuide): GuideStep[] {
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
      text: 'It has found the cause and wants to change the policy database. It cannot do that alone, so it waits at a gate.',
    },
    {
      persona: 'approver',
      role: 'the approver',
      path: `inbox?item=${gate_id}`,
      title: 'Approve the exact change.',
      text: 'These are the real rows, before and after. The server runs this and nothing else, once.',
      isDone: approved,
    },
    {
      ...engineer,
      path: `cases/${case_id}`,
      title: 'The agent’s word is not enough.',
      text: 'The server read the rows back itself to verify the claim. Now choose “Ask to accept” in the side panel.',
      isDone: asked,
    },
    {
      ...customer,
      path: `client/requests/${request_id}${asked ? '/acceptance' : ''}`,
      title: 'The customer has the last word.',
      text: 'Joan sees what was done, what was checked and what was not. Accept it, and the case closes.',
      isDone: accepted,
    },
    {
      ...auditor,
      path: 'metrics',
      title: 'Every figure comes from the ledger.',
      text: 'What you just did is already counted. Open a figure to see the records behind it.',
    },
    {
      ...auditor,
      path: 'control/ledger',
      title: 'Do not take the server’s word either.',
      text: 'Verify the whole record in this browser. If one record had been changed or removed, it would say which.',
    },
  ];
}
