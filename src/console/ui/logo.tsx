import type { ReactNode } from 'react';

export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-base font-semibold tracking-tight">
      <img src="icon.svg" alt="" className="size-5" />
      <span className={className}>Countersign</span>
    </span>
  );
}
