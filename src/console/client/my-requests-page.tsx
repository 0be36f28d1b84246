import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ChevronRight, Inbox, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { isFinished } from '#core/cases/request-progress.ts';
import type { RequestSummary } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { REQUEST_STATUSES } from '#console/domain/requests/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Section } from '#console/ui/page.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { ClientPage } from './client-page.tsx';

function RequestRow({ id, title, status, stage, updated_at }: RequestSummary): ReactNode {
  return (
    <li>
      <Link
        to={status === 'needs_acceptance' ? '/client/requests/$id/acceptance' : '/client/requests/$id'}
        params={{ id }}
        className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-sunken"
      >
        <span className="min-w-0 flex-1 space-y-1">
          <span className="line-clamp-2 font-medium wrap-anywhere">
            <Text>{title}</Text>
          </span>
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm text-muted">
            <Badge {...REQUEST_STATUSES[status]} />
            {status === 'in_progress' ? stage : <Time inRow at={updated_at} />}
          </span>
        </span>
        <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
      </Link>
    </li>
  );
}

function Group({ title, requests }: { title: string; requests: RequestSummary[] }): ReactNode {
  if (requests.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="box divide-y overflow-hidden">
        {requests.map((request) => (
          <RequestRow key={request.id} {...request} />
        ))}
      </ul>
    </Section>
  );
}

const needsMe = ({ status }: RequestSummary): boolean =>
  status === 'needs_answer' || status === 'needs_acceptance';

export function MyRequestsPage(): ReactNode {
  const all = useInfiniteQuery(pagedList('/client/requests'));
  // A list of its own, so that an old request cannot wait unseen on a later page.
  const mine = useInfiniteQuery(pagedList('/client/requests', { query: { needs_me: true } }));
  const loaded = all.data?.pages.flatMap(({ items }) => items) ?? [];
  const older = mine.data?.pages
    .flatMap(({ items }) => items)
    .filter(({ id }) => !loaded.some((each) => each.id === id));
  const requests = [...loaded, ...(older ?? [])];
  const others = requests.filter((request) => !needsMe(request));
  return (
    <ClientPage
      title="My requests"
      action={
        <Link to="/client/new" className={buttonClass({ variant: 'primary', size: 'lg' })}>
          <Plus aria-hidden className="size-4" /> New request
        </Link>
      }
    >
      <Loaded query={all}>
        {() =>
          requests.length === 0 ? (
            <Empty icon={Inbox} title="You have no requests yet">
              Tell us what you need. You can follow the work here, and you have the last word on it.
            </Empty>
          ) : (
            <>
              <Group title="Needs you" requests={requests.filter(needsMe)} />
              <ShowMore list={mine} />
              <Group title="With us" requests={others.filter(({ status }) => !isFinished(status))} />
              <Group title="Finished" requests={others.filter(({ status }) => isFinished(status))} />
              <ShowMore list={all} />
            </>
          )
        }
      </Loaded>
    </ClientPage>
  );
}
