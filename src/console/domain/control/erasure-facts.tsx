import { Link } from '@tanstack/react-router';
import { CalendarClock, CircleCheck, CircleDot, CircleSlash, CircleX, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActorName } from '#console/ui/avatar.tsx';
import type { Look } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { countOf } from '#core/text/words.ts';
import type { Erasure, ErasureFindings } from '#generated/api.ts';

export const ERASURE_STATES: Record<Erasure['state'], Look> = {
  waiting: { label: 'Waits for an approver', tone: 'warn', icon: Clock },
  rejected: { label: 'Rejected', icon: CircleX },
  withdrawn: { label: 'Withdrawn', icon: CircleSlash },
  running: { label: 'Under way', tone: 'accent', icon: CircleDot },
  standing: { label: 'In force', tone: 'accent', icon: CalendarClock },
  done: { label: 'Done', tone: 'ok', icon: CircleCheck },
};

export function erasureTitle({ terms: { older_than_days: days } }: Erasure): string {
  return days ? `Erase cases ${countOf(days, 'day')} after they end` : 'Erase a person’s data';
}

function CaseLinks({ ids, count = ids.length }: { ids: string[]; count?: number }): ReactNode {
  return (
    <span className="flex flex-wrap gap-x-2">
      {ids.map((id) => (
        <Link key={id} to="/cases/$id" params={{ id }} className="link">
          {id}
        </Link>
      ))}
      {count > ids.length && `and ${count - ids.length} more`}
      {count === 0 && 'None'}
    </span>
  );
}

const placesIn = (places: ErasureFindings['places']): string =>
  places.map(({ place, count }) => `${place} (${count})`).join(', ');

export function ErasureFacts({ erasure }: { erasure: Erasure }): ReactNode {
  const { state, terms, found, erased_cases, requested_by, decided_by, ran_at, fault } = erasure;
  const [goes, stays] = [true, false].map((erasable) =>
    found.places.filter((place) => place.erasable === erasable),
  );
  const remaining = state === 'done' ? found.places : stays;
  return (
    <>
      <Facts>
        <Fact label="Reason">
          <Text>{terms.reason}</Text>
        </Fact>
        {terms.values && (
          <Fact label="Values">
            <ul>
              {terms.values.map((value) => (
                <li key={value}>
                  <Text>{value}</Text>
                </li>
              ))}
            </ul>
          </Fact>
        )}
        {state === 'waiting' && (
          <Fact label="Cases to erase">
            <CaseLinks ids={found.cases} count={found.case_count} />
          </Fact>
        )}
        {state === 'waiting' && goes && goes.length > 0 && (
          <Fact label="Also erased from">{placesIn(goes)}</Fact>
        )}
        {['waiting', 'running'].includes(state) && found.busy_cases.length > 0 && (
          <Fact label="Once they end">
            <CaseLinks ids={found.busy_cases} />
          </Fact>
        )}
        {ran_at && (
          <Fact label="Erased">
            {countOf(erased_cases, 'case')}. It last ran <Time at={ran_at} />.
          </Fact>
        )}
        <Fact label="Asked by">
          <ActorName actor={requested_by} />
        </Fact>
        {decided_by && (
          <Fact label={state === 'rejected' ? 'Rejected by' : 'Approved by'}>
            <ActorName actor={decided_by} />
          </Fact>
        )}
      </Facts>
      {fault && (
        <Notice quiet tone="bad" title="It has not finished, and will be tried again">
          <Text>{fault}</Text>
        </Notice>
      )}
      {['waiting', 'done'].includes(state) && remaining && remaining.length > 0 && (
        <Notice
          quiet
          tone="warn"
          title={state === 'done' ? 'The values still stand here' : 'It cannot erase these'}
        >
          {placesIn(remaining)}. An account must be disabled first, and what decides how agents work must be
          edited where it is kept.
        </Notice>
      )}
      {state === 'done' && found.case_count > 0 && (
        <Notice quiet tone="warn" title="The values still stand in the bare record of these cases">
          <CaseLinks ids={found.cases} />
        </Notice>
      )}
    </>
  );
}
