import { Link } from '@tanstack/react-router';
import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '#console/domain/control/banner.tsx';
import { useFoundBreak } from '#console/domain/control/remembered-break.ts';
import { useCheckpointAlarm } from '#console/domain/control/remembered-checkpoint.ts';
import { formatDay } from '#console/ui/format-time.ts';

export function LedgerAlarm(): ReactNode {
  const found = useFoundBreak();
  const alarm =
    useCheckpointAlarm() ??
    (found && `A check on ${formatDay(found.found_at)} found the ledger broken. ${found.reason}`);
  return (
    alarm && (
      <Banner
        label="Ledger alarm"
        icon={ShieldAlert}
        link={<Link to="/control/ledger">Check the ledger</Link>}
      >
        {alarm}
      </Banner>
    )
  );
}
