import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseProps } from '../case-props.ts';
import { useJourney } from '../journey/use-journey.ts';
import { DetailsPanel } from './details.panel.tsx';
import { GatesPanel } from './gates.panel.tsx';
import { PersonalDetailsPanel } from './personal-details.panel.tsx';

// The case page has a script budget, so what is heavy loads late.
const VerdictPanel = lazyComponent(() => import('../claim/verdict-panel.tsx'), 'VerdictPanel');
const RequestPanel = lazyComponent(() => import('../request/request-panel.tsx'), 'RequestPanel');
const ProofPanel = lazyComponent(() => import('./proof.panel.tsx'), 'ProofPanel');
const CasePapers = lazyComponent(() => import('#console/domain/papers/case-papers.tsx'), 'CasePapers');
const ObligationList = lazyComponent(() => import('../journey/obligation-list.tsx'), 'ObligationList');
const HandoverSections = lazyComponent(() => import('../handover/handover-sections.tsx'), 'HandoverSections');

export function SidePanels({ theCase }: CaseProps): ReactNode {
  const { handovers = [], obligations } = useJourney(theCase.id).data ?? {};
  return (
    <>
      <DetailsPanel theCase={theCase} />
      <VerdictPanel theCase={theCase} />
      {theCase.customer && <RequestPanel theCase={theCase} />}
      {handovers.length > 0 && <HandoverSections caseId={theCase.id} handovers={handovers} />}
      <GatesPanel theCase={theCase} />
      {obligations && <ObligationList {...obligations} />}
      <CasePapers theCase={theCase} />
      <PersonalDetailsPanel theCase={theCase} />
      <ProofPanel theCase={theCase} />
    </>
  );
}
