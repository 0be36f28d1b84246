import { clsx } from 'clsx';
import { Circle, CircleCheck, CircleDot, CircleSlash, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONE_TEXT } from './tone.ts';

const STATES = {
  todo: { icon: Circle, tone: 'neutral', label: 'To do' },
  doing: { icon: CircleDot, tone: 'accent', label: 'In progress' },
  done: { icon: CircleCheck, tone: 'ok', label: 'Done' },
  skipped: { icon: CircleSlash, tone: 'neutral', label: 'Skipped' },
  failed: { icon: CircleX, tone: 'bad', label: 'Failed' },
} as const;

export function Checklist({
  items,
}: {
  items: readonly { text: ReactNode; state?: keyof typeof STATES }[];
}): ReactNode {
  return (
    <ul className="space-y-1.5">
      {items.map(({ text, state = 'todo' }, index) => {
        const { icon: Icon, tone, label } = STATES[state];
        return (
          <li key={index} className={clsx('flex gap-2', state === 'skipped' && 'text-muted line-through')}>
            <Icon role="img" aria-label={label} className={clsx('h-lh w-4 shrink-0', TONE_TEXT[tone])} />
            <span className="min-w-0 wrap-anywhere">{text}</span>
          </li>
        );
      })}
    </ul>
  );
}
