import { clsx } from 'clsx';
import { CircleCheck, CircleDashed } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { AcceptanceSummary, PlainChecks } from '../../../generated/api.ts';
import { Prose } from '../../ui/text.tsx';

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="break-inside-avoid space-y-1.5 px-4 py-3.5">
      <h2 id={id} className="font-semibold">
        {title}
      </h2>
      {children}
    </section>
  );
}

function Findings({ lines, passed }: { lines: string[]; passed?: boolean }): ReactNode {
  const Icon = passed ? CircleCheck : CircleDashed;
  return (
    <ul className="space-y-1.5">
      {lines.map((line) => (
        <li key={line} className="flex gap-2">
          <Icon aria-hidden className={clsx('h-lh w-4 shrink-0', passed ? 'text-ok' : 'text-warn')} />
          <Prose>{line}</Prose>
        </li>
      ))}
    </ul>
  );
}

export function Checks({ checked, not_checked }: PlainChecks): ReactNode {
  return (
    <>
      <Part title="What was checked independently">
        {checked.length > 0 ? <Findings passed lines={checked} /> : <p className="text-muted">Nothing.</p>}
      </Part>
      <Part title="What was not checked">
        <Findings lines={not_checked} />
      </Part>
    </>
  );
}

/** What a customer accepts. */
export function Summary({ asked, done, checks }: AcceptanceSummary): ReactNode {
  return (
    <div className="box divide-y">
      <Part title="What you asked for">
        <Prose>{asked}</Prose>
      </Part>
      <Part title="What we did">
        <Prose>{done}</Prose>
      </Part>
      <Checks {...checks} />
    </div>
  );
}
