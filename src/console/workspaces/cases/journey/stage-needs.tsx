import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Check, FileText, History, Hourglass, Stamp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { statusInWords } from '#core/cases/journey-rules.ts';
import type { StageNeed } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';
import { TONE_TEXT } from '#console/ui/tone.ts';

const LOOKS: Record<StageNeed['status'], Omit<Look, 'label'>> = {
  met: { tone: 'ok', icon: Check },
  missing: {},
  waiting: { tone: 'warn', icon: Hourglass },
  refused: { tone: 'bad', icon: X },
  outdated: { tone: 'warn', icon: History },
};
const CHIP = 'flex min-h-6.5 items-center gap-1.5 rounded-md border px-2';

function Need({ need, isDue }: { need: StageNeed; isDue: boolean }): ReactNode {
  const { kind, id, name, status } = need;
  const { tone = 'neutral', icon: Icon = kind === 'paper' ? FileText : Stamp } = LOOKS[status];
  const isWorthSaying = status !== 'met' && (isDue || status !== 'missing');
  const content = (
    <>
      <Icon aria-hidden className={clsx('size-3.5 shrink-0', TONE_TEXT[tone])} />
      <span>
        <span className="font-medium">{name}</span>{' '}
        <span className={isWorthSaying ? 'text-muted' : 'sr-only'}>{statusInWords(need)}</span>
      </span>
    </>
  );
  if (id === null) return <span className={clsx(CHIP, 'border-dashed border-line-strong')}>{content}</span>;
  return (
    <Link to={`/${kind}s/$id`} params={{ id }} className={clsx(CHIP, 'hover:bg-hover')}>
      {content}
    </Link>
  );
}

/** `isDue` is for the current stage, where what is missing is what blocks the case. */
export function StageNeeds({ needs, isDue }: { needs: StageNeed[]; isDue: boolean }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-1.5 empty:hidden">
      {needs.map((need) => (
        <li key={`${need.kind} ${need.key}`}>
          <Need need={need} isDue={isDue} />
        </li>
      ))}
    </ul>
  );
}
