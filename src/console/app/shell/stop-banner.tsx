import { Link } from '@tanstack/react-router';
import { OctagonX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '#console/domain/control/banner.tsx';
import { headlineOf, useEngagedStops } from '#console/domain/control/stops.ts';
import { Text } from '#console/ui/text.tsx';
import { countOf } from '#core/text/words.ts';

export function StopBanner(): ReactNode {
  const stops = useEngagedStops().data?.items ?? [];
  const stop = stops.find(({ scope }) => scope === 'all') ?? stops[0];
  if (!stop) return null;
  const running = stop.in_flight.length;
  return (
    <Banner
      label="Kill switch"
      icon={OctagonX}
      link={<Link to="/control">{stops.length > 1 ? `See all ${stops.length} stops` : 'See the stop'}</Link>}
    >
      <strong className="font-semibold">
        <Text>{headlineOf(stop)}</Text>.
      </strong>{' '}
      {running > 0 && `${countOf(running, 'write')} still in flight. `}
      <Text>{`${stop.engaged_by.name}: ${stop.reason}`}</Text>
    </Banner>
  );
}
