import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleCheck, Hourglass, OctagonX } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { Stop } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { CaseReference } from '#console/domain/cases/byline.tsx';
import { WRITE_STATES } from '#console/domain/writes/looks.ts';
import { Reference } from '#console/domain/writes/references.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';
import { StopButton } from '#console/domain/control/stop-button.tsx';
import { coverOf, headlineOf, useEngagedStops } from '#console/domain/control/stops.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { formatDuration } from '#console/ui/format-time.ts';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts, Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

function ReleaseDialog({ stop, onClose }: { stop: Stop; onClose: () => void }): ReactNode {
  const command = useCommand('/control/kill-switch/{id}/release');
  const { id, row_version } = stop;
  return (
    <ReasonDialog
      title={`Release ${id}`}
      description="Approved writes that waited are checked again, against today’s policy and rows, and then run."
      submitLabel={`Release and let ${coverOf(stop)} work`}
      draftName={`release.${id}`}
      command={command}
      run={(reason) => command.run({ params: { path: { id } }, body: { row_version, reason } })}
      onClose={onClose}
    />
  );
}

function InFlight({ stop: { in_flight } }: { stop: Stop }): ReactNode {
  if (in_flight.length === 0) return 'Nothing';
  return (
    <>
      {countOf(in_flight.length, 'write')} that could no longer be held back
      <ul className="mt-1 space-y-1">
        {in_flight.map(({ id, case_id, title, state = 'running' }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-2">
            <Reference to="write" id={id} />
            <Badge {...WRITE_STATES[state]} />
            <CaseReference id={case_id} title={title} />
          </li>
        ))}
      </ul>
    </>
  );
}

function EngagedStop({ stop }: { stop: Stop }): ReactNode {
  const Icon = stop.state === 'stopped' ? OctagonX : Hourglass;
  return (
    <article aria-label={stop.id} className="box overflow-hidden">
      <div className="flex flex-wrap items-center gap-2 border-b bg-bad-soft px-4 py-2.5">
        <Icon aria-hidden className="size-4 text-bad" />
        <h3 className="min-w-0 flex-1 text-base font-semibold">
          <Text>{headlineOf(stop)}</Text>
        </h3>
        <DialogButton
          disabledReason={useMissingRole('releaseStop')}
          dialog={(close) => <ReleaseDialog stop={stop} onClose={close} />}
        >
          Release…
        </DialogButton>
      </div>
      <div className="px-4 py-3">
        <Facts>
          <Fact label="Reason">
            <Prose>{stop.reason}</Prose>
          </Fact>
          <Fact label="Engaged">
            <ActorName actor={stop.engaged_by} />, <Time at={stop.engaged_at} />
          </Fact>
          <Fact label="In flight">
            <InFlight stop={stop} />
          </Fact>
          <Fact label="Ledger">
            No covered write starts after{' '}
            <Link to="/control/audit" search={{ record: String(stop.engaged_seq) }} className="link">
              record {stop.engaged_seq}
            </Link>
          </Fact>
        </Facts>
      </div>
    </article>
  );
}

function PastStop({ stop }: { stop: Stop }): ReactNode {
  const seconds = (Date.parse(stop.released_at ?? '') - Date.parse(stop.engaged_at)) / 1000;
  return (
    <li className="space-y-2 px-4 py-3">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <Id>{stop.id}</Id>
        <span className="mr-auto font-medium">
          <Text>{`Stopped ${coverOf(stop)} for ${formatDuration(seconds)}`}</Text>
        </span>
        <span className="text-muted">
          <Time at={stop.engaged_at} />
        </span>
      </p>
      <Facts>
        <Fact label={`${stop.engaged_by.name} engaged`}>
          <Prose>{stop.reason}</Prose>
        </Fact>
        <Fact label={`${stop.released_by?.name} released`}>
          <Prose>{stop.release_reason ?? ''}</Prose>
        </Fact>
      </Facts>
    </li>
  );
}

function PastStops(): ReactNode {
  const list = useInfiniteQuery(pagedList('/control/kill-switch', { query: { engaged: false } }));
  const stops = list.data?.pages.flatMap(({ items }) => items) ?? [];
  return (
    <Section title="Released stops">
      <Loaded query={list}>
        {() =>
          stops.length === 0 ? (
            <p className="text-muted">None yet.</p>
          ) : (
            <ul className="box divide-y">
              {stops.map((stop) => (
                <PastStop key={stop.id} stop={stop} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </Section>
  );
}

export function KillSwitchPage(): ReactNode {
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />}>
      <PageBody width="reading">
        <Section
          title="Kill switch"
          description="Stops all agents, a module, a connector or one agent. People can still read and reject."
          actions={<StopButton variant="danger">Engage a stop…</StopButton>}
        >
          <Loaded query={useEngagedStops()}>
            {({ items }) =>
              items.length === 0 ? (
                <Notice tone="ok" icon={CircleCheck} title="No stop is engaged">
                  Agents work as their policies allow.
                </Notice>
              ) : (
                items.map((stop) => <EngagedStop key={stop.id} stop={stop} />)
              )
            }
          </Loaded>
        </Section>
        <PastStops />
      </PageBody>
    </Page>
  );
}
