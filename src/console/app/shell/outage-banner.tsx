import { DatabaseZap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOutage } from '#console/api/outage.ts';
import { Banner } from '#console/domain/control/banner.tsx';
import { OUTAGE_CAUSES } from '#core/service/outage.ts';

export function OutageBanner(): ReactNode {
  const outage = useOutage();
  if (!outage) return null;
  return (
    <Banner label="Outage" icon={DatabaseZap}>
      <strong className="font-semibold">Countersign cannot save anything, so no write will start.</strong>{' '}
      {OUTAGE_CAUSES[outage]} Tell whoever runs the server. Once that is fixed, approved writes go ahead.
    </Banner>
  );
}
