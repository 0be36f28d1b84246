import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseProps } from '../case-props.ts';
import { useJourney } from '../journey/use-journey.ts';

const HandoverSections = lazyComponent(() => import('../handover/handover-sections.tsx'), 'HandoverSections');

export function SubCasesPanel({ theCase: { id } }: CaseProps): ReactNode {
  const handovers = useJourney(id).data?.handovers ?? [];
  return handovers.length > 0 && <HandoverSections caseId={id} handovers={handovers} />;
}
