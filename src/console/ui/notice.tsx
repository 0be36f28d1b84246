import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { explain } from './explain.ts';
import { TONE_FILL, TONE_TEXT, type Tone } from './tone.ts';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  ok: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  /** For history that scrolls into view, which a screen reader should not announce as news. */
  quiet?: boolean;
  children?: ReactNode;
}

export function Notice({
  tone = 'neutral',
  icon: Icon = ICONS[tone],
  title,
  action,
  quiet,
  children,
}: NoticeProps): ReactNode {
  return (
    <div
      role={quiet ? undefined : tone === 'bad' ? 'alert' : 'status'}
      className={clsx('flex items-start gap-2.5 rounded-lg px-3 py-2.5 text-left', TONE_FILL[tone])}
    >
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1 space-y-0.5">
        {title && <p className="font-medium">{title}</p>}
        {children && <div>{children}</div>}
      </div>
      {action && <div className="-my-1 self-center">{action}</div>}
    </div>
  );
}

/** Put it beside the control that failed. A 403 names who can act. */
export function ErrorNotice({ error }: { error: Error | null | undefined }): ReactNode {
  return error && <Notice tone="bad">{explain(error)}</Notice>;
}
