import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { ArrowRight, Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Step } from '#core/studio/steps.ts';
import { labelOf } from '#core/text/words.ts';
import type { Artefact, VersionStage } from '#generated/api.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { TONE_FILL, TONE_TEXT, type Tone } from '#console/ui/tone.ts';
import type { WorkingCopy } from '../use-working-copy.ts';

export interface StepProps {
  artefact: Artefact;
  copy: WorkingCopy;
}

const STEPS: Step[] = ['try', 'evaluate', 'approve', 'publish'];

/** The step at which a draft stands, and how it stands there. */
const PLACES: Partial<Record<VersionStage, { step: Step; note: string; tone: Tone }>> = {
  drafted: { step: 'try', note: 'Next', tone: 'accent' },
  tried: { step: 'evaluate', note: 'Next', tone: 'accent' },
  evaluating: { step: 'evaluate', note: 'Running', tone: 'accent' },
  failed: { step: 'evaluate', note: 'Failed', tone: 'bad' },
  inconclusive: { step: 'evaluate', note: 'Unknown', tone: 'warn' },
  waiting: { step: 'approve', note: 'Waiting', tone: 'accent' },
  changes_requested: { step: 'approve', note: 'Sent back', tone: 'warn' },
  approved: { step: 'publish', note: 'Next', tone: 'accent' },
};

export function currentStep({ draft }: Artefact): Step {
  return (draft && PLACES[draft.stage]?.step) ?? 'try';
}

export function NextStep({ step }: { step: Step }): ReactNode {
  return (
    <Link
      from="/studio/$id"
      to="."
      search={(search) => ({ ...search, step })}
      className={buttonClass({ size: 'sm' })}
    >
      Go to {labelOf(step)} <ArrowRight aria-hidden className="size-3.5" />
    </Link>
  );
}

export function Stepper({ artefact: { draft }, shown }: { artefact: Artefact; shown: Step }): ReactNode {
  const place = draft ? PLACES[draft.stage] : undefined;
  return (
    <nav
      aria-label="From draft to published"
      className="grid min-h-14 shrink-0 grid-cols-4 border-b px-1 sm:px-3"
    >
      {STEPS.map((step, index) => {
        const isDone = place !== undefined && index < STEPS.indexOf(place.step);
        const { note, tone } =
          place?.step === step
            ? place
            : isDone
              ? { note: 'Done', tone: 'ok' as const }
              : { note: '', tone: 'neutral' as const };
        const Icon = isDone ? Check : tone === 'bad' ? X : undefined;
        return (
          <Link
            key={step}
            from="/studio/$id"
            to="."
            search={(search) => ({ ...search, step })}
            className={clsx(
              '-mb-px flex items-center gap-1.5 border-b-2 px-1 -outline-offset-2 hover:bg-sunken xl:gap-2 xl:px-2',
              step === shown ? 'border-accent' : 'border-transparent',
            )}
          >
            <span
              aria-hidden
              className={clsx(
                'flex size-5 shrink-0 items-center justify-center rounded-full text-xs font-semibold',
                TONE_FILL[tone],
                TONE_TEXT[tone],
              )}
            >
              {Icon ? <Icon className="size-3" strokeWidth={3} /> : index + 1}
            </span>
            <span className="font-medium">
              {labelOf(step)}{' '}
              <span className={clsx('block text-xs font-normal', TONE_TEXT[tone])}>{note}</span>
            </span>
          </Link>
        );
      })}
    </nav>
  );
}
