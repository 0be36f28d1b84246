import clsx from 'clsx';
import {
  CircleCheck,
  CircleDashed,
  EyeOff,
  Printer,
  ShieldCheck,
  ShieldX,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoryLine } from '#core/proof/story.ts';
import { headlineOf, type ProofReport } from '#core/proof/verify-proof.ts';
import { CLAIM_STATES } from '#console/domain/claims/looks.ts';
import { Button } from '#console/ui/button.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { Section } from '#console/ui/page.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { TONE_FILL, TONE_TEXT, type Tone } from '#console/ui/tone.ts';

function Points({
  title,
  items,
  icon: Icon,
  tone,
}: {
  title: string;
  items: string[];
  icon: LucideIcon;
  tone: Tone;
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section title={title} level={3}>
      <ul className="space-y-2">
        {items.map((item) => (
          <li key={item} className="flex break-inside-avoid gap-2.5">
            <Icon aria-hidden className={clsx('h-lh w-4 shrink-0', TONE_TEXT[tone])} />
            <Prose className="min-w-0">{item}</Prose>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Step({ line: { seq_no, at, text, details = [], tone } }: { line: StoryLine }): ReactNode {
  return (
    <li className="relative break-inside-avoid space-y-1 border-l pb-4 pl-5 last:border-transparent last:pb-0">
      <span
        aria-hidden
        className={clsx(
          'absolute top-1.5 -left-[5px] size-2.25 rounded-full bg-current',
          TONE_TEXT[tone ?? 'neutral'],
        )}
      />
      <Prose>{text}</Prose>
      {details.length > 0 && (
        <div className="space-y-0.5 rounded-md bg-sunken px-3 py-2 text-sm">
          {details.map((detail, index) => (
            <Prose key={index}>{detail}</Prose>
          ))}
        </div>
      )}
      <p className="text-xs text-muted">
        {formatExact(at)} · record {seq_no}
      </p>
    </li>
  );
}

/** A proof that holds can show bad news, so its colour is that of the verdict. */
export function Report({ report, keyNote }: { report: ProofReport; keyNote: string }): ReactNode {
  const { fault, verdict, title, story } = report;
  const sound = verdict ? CLAIM_STATES[verdict] : ({ tone: 'accent', icon: ShieldCheck } as const);
  const { tone, icon: Icon } = fault ? ({ tone: 'bad', icon: ShieldX } as const) : sound;
  return (
    <article className="box overflow-hidden text-base print:border-0">
      <div
        role={fault ? 'alert' : 'status'}
        className={clsx('flex items-start gap-3 p-4 sm:px-6', TONE_FILL[tone])}
      >
        <Icon aria-hidden strokeWidth={1.75} className={clsx('size-7 shrink-0', TONE_TEXT[tone])} />
        <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
          <h2 className={clsx('text-lg font-semibold', TONE_TEXT[tone])}>
            <Text>{headlineOf(report)}</Text>
          </h2>
          <Prose>{fault ? `At ${fault.part}: ${fault.reason}` : title}</Prose>
          <Prose className="text-sm">{keyNote}</Prose>
        </div>
        <Button icon={Printer} aria-label="Print" className="print:hidden" onClick={() => print()} />
      </div>
      {!fault && (
        <div className="flex flex-col gap-7 p-4 sm:p-6">
          <Section title="What happened" level={3}>
            <ol className="ml-1.5">
              {story.map((line, index) => (
                <Step key={index} line={line} />
              ))}
            </ol>
          </Section>
          <Points title="Proven" items={report.proven} icon={CircleCheck} tone="ok" />
          <Points title="Not proven" items={report.not_proven} icon={CircleDashed} tone="warn" />
          <Points title="Gaps" items={report.gaps} icon={EyeOff} tone="neutral" />
        </div>
      )}
    </article>
  );
}
