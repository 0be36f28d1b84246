import { clsx } from 'clsx';
import type { ReactNode } from 'react';

interface ProgressBarProps {
  label: string;
  value: number;
  max: number;
  className?: string;
}

export function ProgressBar({ label, value, max, className }: ProgressBarProps): ReactNode {
  const percent = max > 0 ? Math.min(100, Math.floor((value / max) * 100)) : 0;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx('flex items-center gap-2 text-xs text-muted tabular-nums', className)}
    >
      <div className="h-1.5 flex-1 overflow-hidden rounded-full bg-hover">
        <div className="h-full bg-accent-solid" style={{ width: `${percent}%` }} />
      </div>
      {percent}%
    </div>
  );
}
