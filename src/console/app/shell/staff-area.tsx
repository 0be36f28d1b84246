import { Navigate, Outlet } from '@tanstack/react-router';
import { useRef, type ReactNode } from 'react';
import { useHubGroup } from '#console/api/hub.ts';
import { useMe } from '#console/api/me.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { Guide } from '../demo/guide.tsx';
import { SessionGate } from '../session/session-gate.tsx';
import { LateRefusals } from './late-refusals.tsx';
import { LedgerAlarm } from './ledger-alarm.tsx';
import { OutageBanner } from './outage-banner.tsx';
import { Sidebar } from './sidebar.tsx';
import { StopBanner } from './stop-banner.tsx';
import { StrayKeys } from './stray-keys.tsx';
import { TopBar } from './top-bar.tsx';

function Shell(): ReactNode {
  const main = useRef<HTMLElement>(null);
  useHubGroup('control');
  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <button
        type="button"
        onClick={() => main.current?.focus()}
        className={`${buttonClass()} fixed top-2 left-2 z-50 not-focus:-translate-y-20`}
      >
        Skip to content
      </button>
      <OutageBanner />
      <StopBanner />
      <LedgerAlarm />
      <LateRefusals />
      <StrayKeys />
      <Guide />
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <Sidebar />
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <TopBar />
          <main ref={main} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
            <Outlet />
          </main>
        </div>
      </div>
    </div>
  );
}

function StaffOnly(): ReactNode {
  return useMe().customer ? <Navigate to="/client" replace /> : <Shell />;
}

export function StaffArea(): ReactNode {
  return (
    <SessionGate>
      <StaffOnly />
    </SessionGate>
  );
}
