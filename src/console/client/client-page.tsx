import { Link, type LinkProps } from '@tanstack/react-router';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePageTitle } from '#console/ui/page-title.ts';
import { Text } from '#console/ui/text.tsx';

interface ClientPageProps {
  title: string;
  back?: Pick<LinkProps, 'to' | 'params'> & { label: string };
  /** A line under the heading. */
  lead?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function ClientPage({ title, back, lead, action, children }: ClientPageProps): ReactNode {
  usePageTitle(title);
  return (
    <div className="flex flex-col gap-6">
      <div className="space-y-2">
        {back && (
          <Link
            to={back.to}
            params={back.params}
            activeOptions={{ exact: true }}
            className="-mt-3 inline-flex min-h-11 items-center gap-1.5 rounded-md text-muted hover:text-ink print:hidden"
          >
            <ArrowLeft aria-hidden className="size-4" /> {back.label}
          </Link>
        )}
        <div className="flex flex-wrap items-center justify-between gap-3">
          <h1 className="min-w-0 text-2xl font-semibold tracking-tight wrap-anywhere">
            <Text>{title}</Text>
          </h1>
          {action}
        </div>
        {lead && <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">{lead}</div>}
      </div>
      {children}
    </div>
  );
}
