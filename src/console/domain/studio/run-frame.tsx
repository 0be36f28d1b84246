import { Link } from '@tanstack/react-router';
import { Drama, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { StudioRun } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

/** Steps are not ledger records, so no event tells of them. */
const POLL_MS = 400;
const QUEUE_POLL_MS = 3000;

export function CancelRunButton({ id }: { id: string }): ReactNode {
  const cancel = useCommand('/studio/runs/{id}/cancel');
  return (
    <>
      <Button
        size="sm"
        icon={Square}
        className="ml-auto"
        isPending={cancel.isPending}
        disabledReason={useMissingRole('cancelStudioRun')}
        onClick={() => void cancel.run({ params: { path: { id } } })}
      >
        Cancel the run
      </Button>
      <ErrorNotice error={cancel.error} />
    </>
  );
}

function Progress({ run }: { run: StudioRun }): ReactNode {
  const { data } = api.useQuery('get', '/studio/runs', {}, { refetchInterval: QUEUE_POLL_MS });
  const place = data?.items.findIndex(({ id, queued }) => id === run.id && queued) ?? -1;
  return (
    <div className="flex flex-wrap items-center gap-3">
      {place > 0 && run.steps.length === 0 ? (
        <span role="status" className="text-muted">
          Queued behind{' '}
          <Link to="/studio" className="link">
            {countOf(place, 'other run')}
          </Link>
        </span>
      ) : (
        <span role="status" className="animate-pulse text-muted">
          {run.cases > 0 ? `${run.steps.length} of ${run.cases} done` : 'Running…'}
        </span>
      )}
      {run.cases > 0 && (
        <ProgressBar label="Cases run" value={run.steps.length} max={run.cases} className="flex-1" />
      )}
      <CancelRunButton id={run.id} />
    </div>
  );
}

/** Follows a run: who started it on which model, how far it is, and why it stopped short. */
export function RunFrame({
  id,
  children,
}: {
  id: string;
  children: (run: StudioRun) => ReactNode;
}): ReactNode {
  const query = api.useQuery(
    'get',
    '/studio/runs/{id}',
    { params: { path: { id } } },
    { refetchInterval: ({ state }) => state.data?.state === 'running' && POLL_MS },
  );
  return (
    <Loaded query={query}>
      {(run) => (
        <div className="flex min-w-0 flex-col gap-3">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
            <Id>{run.id}</Id>
            <span>
              <Text>{run.started_by.name}</Text>, <Time at={run.started_at} />
            </span>
            {run.model?.scripted ? (
              <Badge tone="warn" icon={Drama} label="Scripted stand-in, not a language model" />
            ) : (
              run.model && <Badge label={run.model.name} />
            )}
          </p>
          {run.state === 'running' && <Progress run={run} />}
          {run.state === 'cancelled' && <Notice title="This run was cancelled." />}
          {run.error && (
            <Notice tone="warn" title="Unknown: it could not run to its end">
              <Text>{run.error}</Text>
            </Notice>
          )}
          {children(run)}
        </div>
      )}
    </Loaded>
  );
}
