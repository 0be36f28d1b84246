import type { ReactNode } from 'react';
import { useOutage } from '#console/api/outage.ts';
import { Logo } from '#console/ui/logo.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { usePageTitle } from '#console/ui/page-title.ts';

interface EntranceProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** The frame of the pages that come before a sign-in. */
export function Entrance({ title, description, children }: EntranceProps): ReactNode {
  usePageTitle(title);
  const outage = useOutage();
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-5 bg-canvas p-4 pb-[12vh]">
      <Logo />
      <div className="box w-full max-w-md p-6">
        <h1 className="text-lg font-semibold">{title}</h1>
        {description && <p className="mt-1 text-muted">{description}</p>}
        {outage && (
          <div className="mt-4">
            <Notice tone="bad" title="We cannot save anything just now">
              The fault is on our side. You can sign in when this notice goes.
            </Notice>
          </div>
        )}
        {children && <div className="mt-4 flex flex-col gap-4">{children}</div>}
      </div>
    </main>
  );
}
