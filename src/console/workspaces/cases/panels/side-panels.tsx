import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseProps } from '../case-props.ts';
import { DetailsPanel } from './details.panel.tsx';
import { GatesPanel } from './gates.panel.tsx';
import { ObligationsPanel } from './obligations.panel.tsx';
import { PersonalDetailsPanel } from './personal-details.panel.tsx';
import { SubCasesPanel } from './sub-cases.panel.tsx';

// The case page has a script budget, so what is heavy loads late.
const VerdictPanel = lazyComponent(() => import('../claim/verdict-panel.tsx'), 'VerdictPanel');
const RequestPanel = lazyComponent(() => import('../request/request-panel.tsx'), 'RequestPanel');
const CasePapers = lazyComponent(() => import('#console/domain/papers/case-papers.tsx'), 'CasePapers');

export function SidePanels({ theCase }: CaseProps): ReactNode {
  return (
    <>
      <DetailsPanel theCase={theCase} />
      <VerdictPanel theCase={theCase} />
      {theCase.customer && <RequestPanel theCase={theCase} />}
      <SubCasesPanel theCase={theCase} />
      <GatesPanel theCase={theCase} />
      <ObligationsPanel theCase={theCase} />
      <CasePapers theCase={theCase} />
      <PersonalDetailsPanel theCase={theCase} />
    </>
  );
}
