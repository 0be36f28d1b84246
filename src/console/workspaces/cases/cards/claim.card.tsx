import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import type { CardViews } from './card-view.ts';

const filter = 'Claims and evidence';
const loadNotes = (): Promise<typeof import('../claim/notes.tsx')> => import('../claim/notes.tsx');

export const claimCards = {
  claim: {
    filter,
    verb: 'claimed that the work is done',
    Body: lazyComponent(() => import('../claim/claim-card.tsx'), 'ClaimCard', <Loading />),
  },
  verdict: {
    filter,
    verb: ({ payload }) => `changed the verdict on ${payload.claim_id}`,
    Body: lazyComponent(loadNotes, 'VerdictNote'),
  },
  evidence: {
    filter,
    verb: ({ payload }) =>
      payload.outcome === 'set_aside' ? 'set a failed check aside' : 'reported a check',
    Body: lazyComponent(loadNotes, 'EvidenceNote'),
  },
} satisfies CardViews;
