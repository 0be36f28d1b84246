import { clsx } from 'clsx';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Prose } from '#console/ui/text.tsx';
import type { AcceptanceSummary, CheckChooser, PlainChecks } from '#generated/api.ts';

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

const CHOOSERS: Record<CheckChooser, string> = {
  others: 'Whoever did the work had no say in what was checked.',
  both: 'Whoever did the work chose some of these checks, and had no say in the others.',
  agent: 'Whoever did the work chose all of these checks.',
};

const FINDINGS = {
  passed: { Icon: CircleCheck, colour: 'text-ok' },
  failed: { Icon: CircleX, colour: 'text-bad' },
  open: { Icon: CircleDashed, colour: 'text-warn' },
};

function Findings({ lines, as }: { lines: string[]; as: keyof typeof FINDINGS }): ReactNode {
  const { Icon, colour } = FINDINGS[as];
  return (
    <ul className="space-y-1.5">
      {lines.map((line) => (
        <li key={line} className="flex gap-2">
          <Icon aria-hidden className={clsx('h-lh w-4 shrink-0', colour)} />
          <Prose>{line}</Prose>
        </li>
      ))}
    </ul>
  );
}

export function Checks({ checked, failed, not_checked, chosen_by }: PlainChecks): ReactNode {
  return (
    <>
      <Part title="What was checked independently">
        {failed && <Findings as="failed" lines={failed} />}
        {checked.length > 0 && <Findings as="passed" lines={checked} />}
        {chosen_by && <p className="text-muted">{CHOOSERS[chosen_by]}</p>}
        {checked.length === 0 && !failed && <p className="text-muted">Nothing.</p>}
      </Part>
      <Part title="What was not checked">
        <Findings as="open" lines={not_checked} />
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
