import { getRouteApi } from '@tanstack/react-router';
import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { caseLook } from '#console/domain/cases/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Page } from '#console/ui/page.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { Composer } from './composer.tsx';
import { CaseActions } from './panels/actions.panel.tsx';
import { SidePanels } from './panels/side-panels.tsx';
import { Tracker } from './panels/tracker.panel.tsx';
import { CaseStream } from './stream/case-stream.tsx';

const route = getRouteApi('/_staff/cases/$id');

export function CasePage(): ReactNode {
  const { id } = route.useParams();
  return (
    <Loaded query={api.useQuery('get', '/cases/{id}', { params: { path: { id } } })}>
      {(theCase) => (
        <Page
          key={id}
          title={theCase.title}
          parent={{ label: 'Cases', to: '/cases' }}
          status={
            <>
              <Id>{id}</Id>
              <Badge {...caseLook(theCase)} />
            </>
          }
          actions={<CaseActions theCase={theCase} />}
          subheader={<Tracker theCase={theCase} />}
        >
          <div className="flex min-h-0 flex-1 max-lg:flex-col max-lg:overflow-y-auto">
            <div className="flex min-w-0 flex-1 flex-col max-lg:h-[calc(100%-2.5rem)] max-lg:min-h-72 max-lg:flex-none">
              {theCase.erased_by ? (
                <Empty icon={Eraser} title="The contents of this case were erased">
                  That was done under {theCase.erased_by}. The ledger still shows who did what, and the case’s
                  proof names each gap.
                </Empty>
              ) : (
                <CaseStream caseId={id} />
              )}
              {!theCase.erased_by && <Composer theCase={theCase} />}
            </div>
            <aside
              aria-label="About this case"
              className="relative shrink-0 divide-y *:px-4 *:py-3.5 max-lg:border-t lg:w-72 lg:overflow-y-auto lg:border-l xl:w-80"
            >
              <SidePanels theCase={theCase} />
            </aside>
          </div>
        </Page>
      )}
    </Loaded>
  );
}
