import { Link } from '@tanstack/react-router';
import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../../domain/control/banner.tsx';
import { useCheckpointAlarm } from '../../../domain/control/remembered-checkpoint.ts';
import type { ShellSlot } from '../shell-slots.ts';

function LedgerAlarm(): ReactNode {
  const alarm = useCheckpointAlarm();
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

export const slot: ShellSlot = { place: 'banner', order: 2, Component: LedgerAlarm };
