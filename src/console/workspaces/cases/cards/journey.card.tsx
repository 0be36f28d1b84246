import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Prose } from '#console/ui/text.tsx';
import type { HandoverState } from '#generated/api.ts';
import type { CardViews } from './card-view.ts';

const VERBS: Record<HandoverState, string> = {
  requested: 'asked for handover',
  accepted: 'accepted handover',
  rejected: 'rejected handover',
  expired: 'recorded the expiry of handover',
  withdrawn: 'withdrew handover',
  completed: 'reported back on handover',
};

export const journeyCards = {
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
} satisfies CardViews;
