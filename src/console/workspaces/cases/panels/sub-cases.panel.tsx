import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseProps, CaseSlot } from '../case-slots.ts';
import { useJourney } from '../journey/use-journey.ts';

const HandoverSections = lazyComponent(() => import('../handover/handover-sections.tsx'), 'HandoverSections');

function SubCases({ theCase: { id } }: CaseProps): ReactNode {
  const handovers = useJourney(id).data?.handovers ?? [];
  return handovers.length > 0 && <HandoverSections caseId={id} handovers={handovers} />;
}

export const slot: CaseSlot = { place: 'side', order: 25, Component: SubCases };
