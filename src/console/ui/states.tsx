import { CircleAlert, Eraser, Lock, SearchX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '#core/service/api-error.ts';
import { Button } from './button.tsx';
import { explain } from './explain.ts';

export function Loading({ lines = 4 }: { lines?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="w-full animate-pulse space-y-3 p-5">
      {Array.from({ length: lines }, (_, index) => (
        <div key={index} className="h-3.5 rounded bg-hover" style={{ width: `${70 - (index % 3) * 17}%` }} />
      ))}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** Why it is empty, and what fills it. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-1 px-5 py-14 text-center">
      <span className="mb-2 rounded-xl border bg-sunken p-2.5 text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <p className="text-base font-semibold">{title}</p>
      {children && <p className="text-muted">{children}</p>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}

export function Failed({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  const status = error instanceof ApiError ? error.status : undefined;
  const known =
    status === 403
      ? { icon: Lock, title: 'You cannot see this' }
      : status === 404
        ? { icon: SearchX, title: 'Not found' }
        : status === 410
          ? { icon: Eraser, title: 'Erased' }
          : undefined;
  return (
    <div role="alert" className="flex flex-1">
      <Empty
        icon={CircleAlert}
        title="This did not load"
        action={!known && <Button onClick={() => void retry()}>Try again</Button>}
        {...known}
      >
        {explain(error)}
      </Empty>
    </div>
  );
}

export interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** The loading, failed and forbidden states of a read. A refresh that merely fails keeps what is on show. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Loadable<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error, refetch } = query;
  const isForbidden = error instanceof ApiError && [403, 410].includes(error.status);
  if (data !== undefined && !isForbidden) return children(data);
  return error ? <Failed error={error} retry={refetch} /> : <Loading />;
}
