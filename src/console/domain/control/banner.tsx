import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface BannerProps {
  label: string;
  icon: LucideIcon;
  /** Where the whole story is. Without one, the text is never cut short. */
  link?: ReactNode;
  children: ReactNode;
}

export function Banner({ label, icon: Icon, link, children }: BannerProps): ReactNode {
  return (
    <div
      role="alert"
      aria-label={label}
      className="flex shrink-0 items-center gap-2 bg-bad-solid px-3 py-1.5 text-white"
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <p className={clsx('min-w-0 flex-1', link && 'line-clamp-2 sm:line-clamp-1')}>{children}</p>
      {link && (
        <span className="font-medium whitespace-nowrap underline underline-offset-2 *:inline-block *:py-0.5 *:outline-white">
          {link}
        </span>
      )}
    </div>
  );
}
