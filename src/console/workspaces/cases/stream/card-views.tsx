import { lazyComponent, lazyPanel } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import { Prose } from '#console/ui/text.tsx';
import type { HandoverState } from '#generated/api.ts';
import type { CardView, CardViews } from '../cards/card-view.ts';
import { caseCards } from '../cards/case.card.tsx';
import { customerCards } from '../cards/customer.card.tsx';
import { gateCards } from '../cards/gate.card.tsx';
import { messageCards } from '../cards/message.card.tsx';
import { paperCards } from '../cards/paper.card.tsx';
import { questionCards } from '../cards/question.card.tsx';

const CLAIMS = 'Claims and evidence';
const loadNotes = (): Promise<typeof import('../claim/notes.tsx')> => import('../claim/notes.tsx');

const VERBS: Record<HandoverState, string> = {
  requested: 'asked for handover',
  accepted: 'accepted handover',
  rejected: 'rejected handover',
  expired: 'recorded the expiry of handover',
  withdrawn: 'withdrew handover',
  completed: 'reported back on handover',
};

/** The compiler asks for a view of each kind of card in the contract. */
const VIEWS: Required<CardViews> = {
  ...caseCards,
  claim: {
    filter: CLAIMS,
    verb: 'claimed that the work is done',
    Body: lazyPanel(() => import('../claim/claim-card.tsx'), 'ClaimCard'),
  },
  verdict: {
    filter: CLAIMS,
    verb: ({ payload }) => `changed the verdict on ${payload.claim_id}`,
    Body: lazyComponent(loadNotes, 'VerdictNote'),
  },
  evidence: {
    filter: CLAIMS,
    verb: ({ payload }) =>
      payload.outcome === 'set_aside' ? 'set a failed check aside' : 'reported a check',
    Body: lazyComponent(loadNotes, 'EvidenceNote'),
  },
  ...customerCards,
  ...gateCards,
  stage: {
    filter: 'Stages and handovers',
    verb: ({ payload }) => `moved the case from ${payload.from} to ${payload.to}`,
    Body: ({ card: { payload } }) => payload.note && <Prose>{payload.note}</Prose>,
  },
  sub_case: {
    filter: 'Stages and handovers',
    verb: ({ payload }) =>
      `${payload.restored ? 'restored handover' : VERBS[payload.state]} ${payload.handover_id}`,
    Body: lazyComponent(() => import('../handover/handover-step.tsx'), 'HandoverStep'),
  },
  ...messageCards,
  ...paperCards,
  ...questionCards,
  turn: {
    filter: 'Turns of the model',
    verb: ({ payload }) => `took turn ${payload.number}`,
    Body: lazyComponent(() => import('../turns/turn-card.tsx'), 'TurnCard', <Loading lines={2} />),
  },
  write: {
    filter: 'Writes',
    verb: ({ payload }) =>
      payload.outcome ? `recorded the outcome of ${payload.write_id}` : 'proposed a write',
    Body: lazyComponent(() => import('../cards/write-card-body.tsx'), 'WriteCardBody', <Loading lines={2} />),
  },
};

export const CARD_VIEWS = new Map(Object.entries(VIEWS) as [string, CardView][]);
