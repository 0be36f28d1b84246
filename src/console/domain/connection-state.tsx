import { clsx } from 'clsx';
import { WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHubState } from '#console/api/hub.ts';
import { Badge } from '#console/ui/badge.tsx';

export function ConnectionState(): ReactNode {
  const state = useHubState();
  return (
    <span
      role="status"
      aria-label="Connection"
      className="inline-flex items-center gap-1.5 px-1 text-xs text-muted"
    >
      {state === 'reconnecting' ? (
        <Badge tone="warn" icon={WifiOff} label="Reconnecting" />
      ) : (
        <>
          <span
            aria-hidden
            className={clsx('size-1.5 rounded-full', state === 'live' ? 'bg-ok' : 'bg-line-strong')}
          />
          {state === 'live' ? 'Live' : 'Connecting'}
        </>
      )}
    </span>
  );
}
