import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { isFinished } from '#core/cases/request-progress.ts';
import type { Acceptance } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Summary } from '#console/domain/requests/summary.tsx';
import { DecisionGuard } from '#console/ui/decision-guard.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Prose } from '#console/ui/text.tsx';
import { AcceptanceDecision } from './acceptance-decision.tsx';
import { ClientPage } from './client-page.tsx';
import { Receipt } from './receipt.tsx';

const route = getRouteApi('/client/requests/$id/acceptance');

function Outcome({ id, acceptance }: { id: string; acceptance: Acceptance }): ReactNode {
  const { state, decision } = acceptance;
  const status = api.useQuery('get', '/client/requests/{id}', { params: { path: { id } } }).data?.status;
  const isWithUs = status && !isFinished(status);
  switch (state) {
    case 'waiting':
      return <AcceptanceDecision id={id} acceptance={acceptance} />;
    case 'accepted':
      return (
        <>
          <Notice tone="ok" title="Accepted. Thank you." />
          <Receipt acceptance={acceptance} />
        </>
      );
    case 'returned':
      return (
        <Notice title={`${decision?.by} sent this back${isWithUs ? ', and we are looking at it again' : ''}`}>
          <Prose>{decision?.reason ?? ''}</Prose>
        </Notice>
      );
    case 'withdrawn':
      return decision ? (
        <>
          <Notice tone="warn" title="We reopened this request after you accepted it">
            The receipt is for the work as it stood then.
          </Notice>
          <Receipt acceptance={acceptance} />
        </>
      ) : (
        <Notice tone="warn" title="We have taken this summary back">
          Something changed after we wrote it. There is nothing for you to accept now.
        </Notice>
      );
  }
}

export function AcceptancePage(): ReactNode {
  const { id } = route.useParams();
  return (
    <Loaded query={api.useQuery('get', '/client/requests/{id}/acceptance', { params: { path: { id } } })}>
      {(acceptance) => (
        <ClientPage
          key={id}
          title={acceptance.summary.title}
          back={{ to: '/client/requests/$id', params: { id }, label: 'The conversation' }}
          lead={
            acceptance.state === 'waiting' &&
            'We have finished. Read what we did, then accept it or send it back.'
          }
        >
          <Summary {...acceptance.summary} />
          <DecisionGuard
            item={{ id, hash: acceptance.artefact_hash, isSettled: acceptance.state !== 'waiting' }}
          >
            <Outcome id={id} acceptance={acceptance} />
          </DecisionGuard>
        </ClientPage>
      )}
    </Loaded>
  );
}
