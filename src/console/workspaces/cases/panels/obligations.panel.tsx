import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseProps } from '../case-props.ts';
import { useJourney } from '../journey/use-journey.ts';

const ObligationList = lazyComponent(() => import('../journey/obligation-list.tsx'), 'ObligationList');

export function ObligationsPanel({ theCase }: CaseProps): ReactNode {
  const obligations = useJourney(theCase.id).data?.obligations;
  return obligations && <ObligationList {...obligations} />;
}
