import type { ReactNode } from 'react';
import { Logo } from '../../ui/logo.tsx';
import { usePageTitle } from '../../ui/page-title.ts';

interface EntranceProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** The frame of the pages that come before a sign-in. */
export function Entrance({ title, description, children }: EntranceProps): ReactNode {
  usePageTitle(title);
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-5 bg-canvas p-4 pb-[12vh]">
      <Logo />
      <div className="box w-full max-w-md p-6">
        <h1 className="text-lg font-semibold">{title}</h1>
        {description && <p className="mt-1 text-muted">{description}</p>}
        {children && <div className="mt-4 flex flex-col gap-4">{children}</div>}
      </div>
    </main>
  );
}
