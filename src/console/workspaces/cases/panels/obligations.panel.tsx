import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseProps, CaseSlot } from '../case-slots.ts';
import { useJourney } from '../journey/use-journey.ts';

const ObligationList = lazyComponent(() => import('../journey/obligation-list.tsx'), 'ObligationList');

function Obligations({ theCase }: CaseProps): ReactNode {
  const obligations = useJourney(theCase.id).data?.obligations;
  return obligations && <ObligationList {...obligations} />;
}

export const slot: CaseSlot = { place: 'side', order: 40, Component: Obligations };
