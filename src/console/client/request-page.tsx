import { getRouteApi, Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { isFinished } from '#core/cases/request-progress.ts';
import type { ClientRequest } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Conversation } from '#console/domain/requests/conversation.tsx';
import { REQUEST_STATUSES } from '#console/domain/requests/looks.ts';
import { Progress } from '#console/domain/requests/progress.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Time } from '#console/ui/time.tsx';
import { ClientPage } from './client-page.tsx';
import { AnswerBox, MessageBox } from './write-form.tsx';

const route = getRouteApi('/client/requests/$id/');

function NextStep({ request: { id, status } }: { request: ClientRequest }): ReactNode {
  if (status !== 'needs_acceptance' && status !== 'accepted') return null;
  const isWaiting = status === 'needs_acceptance';
  return (
    <div className="box flex flex-wrap items-center justify-between gap-3 p-4">
      <p>{isWaiting ? 'We have finished. Is it what you needed?' : 'You accepted this work.'}</p>
      <Link
        to="/client/requests/$id/acceptance"
        params={{ id }}
        className={buttonClass({ variant: isWaiting ? 'primary' : 'secondary', size: 'lg' })}
      >
        {isWaiting ? 'Check the work' : 'See the receipt'}
      </Link>
    </div>
  );
}

export function RequestPage(): ReactNode {
  const { id } = route.useParams();
  return (
    <Loaded query={api.useQuery('get', '/client/requests/{id}', { params: { path: { id } } })}>
      {(request) => (
        <ClientPage
          key={id}
          title={request.title}
          back={{ to: '/client', label: 'My requests' }}
          lead={
            <>
              <span role="status" aria-label="Status" className="flex">
                <Badge {...REQUEST_STATUSES[request.status]} />
              </span>
              <span className="text-sm">
                {id} · sent <Time at={request.sent_at} />
              </span>
            </>
          }
        >
          <NextStep request={request} />
          {request.conversation.map(
            ({ question, text }) =>
              question && <AnswerBox key={question.id} {...{ request, question, text }} />,
          )}
          <Progress request={request} />
          <Section title="Conversation">
            <Conversation entries={request.conversation} downloadsOf={id} />
          </Section>
          {isFinished(request.status) && (
            <p className="text-muted">
              This request is finished. If there is more to do, please{' '}
              <Link to="/client/new" className="link">
                send a new one
              </Link>
              .
            </p>
          )}
          <MessageBox request={request} />
        </ClientPage>
      )}
    </Loaded>
  );
}
