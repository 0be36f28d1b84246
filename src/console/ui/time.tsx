import { useSyncExternalStore, type ReactNode } from 'react';
import { formatExact, formatRelative } from './format-time.ts';
import { Tooltip } from './tooltip.tsx';

const TICK_MS = 5000;
const listeners = new Set<() => void>();
setInterval(() => listeners.forEach((listener) => listener()), TICK_MS);

function onTick(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useIsPast(at: string): boolean {
  return useSyncExternalStore(onTick, () => Date.parse(at) < Date.now());
}

interface TimeProps {
  at: string;
  /** Inside a row or a link, where a tab stop for each time would only slow the keyboard down. */
  inRow?: boolean;
}

export function Time({ at, inRow }: TimeProps): ReactNode {
  const relative = useSyncExternalStore(onTick, () => formatRelative(at, Date.now()));
  const exact = formatExact(at);
  const shared = { dateTime: at, className: 'rounded-xs whitespace-nowrap', children: relative };
  if (inRow) return <time title={exact} {...shared} />;
  return (
    <Tooltip text={exact}>
      <time role="img" aria-label={`${relative}, ${exact}`} tabIndex={0} {...shared} />
    </Tooltip>
  );
}
