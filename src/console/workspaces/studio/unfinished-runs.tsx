import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import { api } from '#console/api/client.ts';
import { CancelRunButton } from '#console/domain/studio/run-frame.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

/** No event tells that a run has left the queue. */
const POLL_MS = 3000;

/** Everyone's runs that have not ended, so that one which hangs can be found and cancelled. */
export function UnfinishedRuns(): ReactNode {
  const { data } = api.useQuery(
    'get',
    '/studio/runs',
    {},
    { refetchInterval: ({ state }) => Boolean(state.data?.items.length) && POLL_MS },
  );
  if (!data?.items.length) return null;
  return (
    <section aria-label="Runs under way" className="shrink-0 border-b bg-sunken px-4 py-2 sm:px-5">
      <h2 className="font-medium">{countOf(data.items.length, 'run')} under way</h2>
      <ul className="max-h-52 divide-y overflow-y-auto">
        {data.items.map(({ id, artefact_id, title, purpose, queued, started_by, started_at }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-2 gap-y-1 py-1.5">
            <Id>{id}</Id>
            <Link
              to="/studio/$id"
              params={{ id: artefact_id }}
              search={{ step: purpose === 'try' ? 'try' : 'evaluate' }}
              className="link"
            >
              <Text>{title}</Text>
            </Link>
            <Badge
              tone={queued ? 'neutral' : 'accent'}
              label={queued ? 'Queued' : purpose === 'try' ? 'Trying' : 'Evaluating'}
            />
            <span className="text-muted">
              <Text>{started_by.name}</Text>, <Time at={started_at} />
            </span>
            <CancelRunButton id={id} />
          </li>
        ))}
      </ul>
    </section>
  );
}
