import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONE_FILL, TONE_TEXT, type Tone } from './tone.ts';

/** How one state looks. Keep a `Record<State, Look>` beside the domain that has the states. */
export interface Look {
  label: string;
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ label, tone = 'neutral', icon: Icon }: Look): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-medium whitespace-nowrap',
        TONE_FILL[tone],
        TONE_TEXT[tone],
      )}
    >
      {Icon && <Icon aria-hidden className="-ml-0.5 size-3" />}
      {label}
    </span>
  );
}

/** A state without the pill, for tables and lists, where a column of pills would shout. */
export function Status({ label, tone = 'neutral', icon: Icon }: Look): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5 align-top whitespace-nowrap">
      {Icon && <Icon aria-hidden className={clsx('size-3.5 shrink-0', TONE_TEXT[tone])} />}
      {label}
    </span>
  );
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-flex h-5 min-w-5 items-center justify-center rounded border bg-sunken px-1 font-sans text-xs text-muted">
      {children}
    </kbd>
  );
}
