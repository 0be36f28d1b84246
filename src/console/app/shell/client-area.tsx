import { Link, Navigate, Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Customer } from '#generated/api.ts';
import { useHubGroup, useHubState } from '#console/api/hub.ts';
import { useMe } from '#console/api/me.ts';
import { useOutage } from '#console/api/outage.ts';
import { Logo } from '#console/ui/logo.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Guide } from '../demo/guide.tsx';
import { MockBadge } from '../demo/mock-badge.tsx';
import { SessionGate } from '../session/session-gate.tsx';
import { UserMenu } from '../session/user-menu.tsx';

function Shell({ customer }: { customer: Customer }): ReactNode {
  useHubGroup(`client:${customer.id}`);
  const isOffline = useHubState() === 'reconnecting';
  const outage = useOutage();
  return (
    <div className="min-h-dvh bg-canvas print:bg-surface">
      <Guide />
      <header className="border-b bg-surface">
        <div className="mx-auto flex h-14 max-w-2xl items-center gap-2 px-4">
          <Link
            to="/client"
            activeOptions={{ exact: true }}
            className="flex min-h-11 items-center rounded-md"
          >
            <Logo />
          </Link>
          <span className="min-w-0 truncate border-l pl-2 text-muted max-sm:hidden">{customer.name}</span>
          <div className="ml-auto flex items-center gap-1">
            <MockBadge />
            <span className="print:hidden">
              <UserMenu />
            </span>
          </div>
        </div>
      </header>
      <main className="mx-auto max-w-2xl space-y-5 px-4 pt-6 pb-16 text-[15px]/6 **:[h2]:text-[16px] **:[input.input]:h-11">
        {outage && (
          <Notice tone="bad" title="We cannot save anything just now">
            The fault is on our side. What you have typed stays here, and you can send it when this notice
            goes.
          </Notice>
        )}
        {isOffline && !outage && (
          <Notice tone="warn">
            We have lost the connection, so this page may be behind. It will catch up by itself.
          </Notice>
        )}
        <Outlet />
      </main>
    </div>
  );
}

function CustomersOnly(): ReactNode {
  const { customer } = useMe();
  return customer ? <Shell customer={customer} /> : <Navigate to="/inbox" replace />;
}

export function ClientArea(): ReactNode {
  return (
    <SessionGate>
      <CustomersOnly />
    </SessionGate>
  );
}
