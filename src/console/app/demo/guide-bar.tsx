import { ArrowRight, CircleCheck, Compass, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Button, buttonClass, type ButtonLook } from '#console/ui/button.tsx';
import { keepGuidePlace, setGuidePlace } from './guide-place.ts';
import { guideSteps, type GuideStep } from './guide-steps.ts';

const INVITATION = {
  title: 'New here?',
  text: 'Follow one request from the customer, through an agent and a gate, to a verified record. It takes five minutes.',
};

/** A whole page load, because it signs in as the step's persona. */
function StepLink({
  step,
  place,
  variant,
  children,
}: ButtonLook & { step: GuideStep; place: number; children: ReactNode }): ReactNode {
  const url = new URL(step.path, document.baseURI);
  url.searchParams.set('as', step.persona);
  return (
    <a href={url.href} onClick={() => keepGuidePlace(place)} className={buttonClass({ variant, size: 'sm' })}>
      {children}
    </a>
  );
}

export function GuideBar({ place }: { place: number }): ReactNode {
  const story = api.useQuery('get', '/mock/guide').data;
  if (!story) return null;
  const steps = guideSteps(story);
  const [previous, step, next] = [steps[place - 2], steps[place - 1], steps[place]];
  const { title, text } = step ?? INVITATION;
  const Icon = step?.isDone ? CircleCheck : Compass;
  const dismiss = (): void => setGuidePlace('dismissed');
  return (
    <aside
      aria-label="Guide"
      className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b bg-accent-soft py-2 pr-2 pl-3.5 print:hidden"
    >
      <p className="flex min-w-64 flex-1 gap-2">
        <Icon
          role="img"
          aria-label={step?.isDone ? 'Done' : 'Guide'}
          className={`h-lh w-4 shrink-0 ${step?.isDone ? 'text-ok' : 'text-accent'}`}
        />
        <span>
          <strong className="font-semibold">{title}</strong> {text}
        </span>
      </p>
      <div className="ml-auto flex items-center gap-1.5">
        {step && (
          <span className="text-xs text-muted tabular-nums">
            {place} of {steps.length}
          </span>
        )}
        {previous && (
          <StepLink step={previous} place={place - 1} variant="quiet">
            Back
          </StepLink>
        )}
        {next ? (
          <StepLink step={next} place={place + 1} variant={step?.isDone === false ? 'secondary' : 'primary'}>
            {step ? (step.isDone === false ? 'Skip' : 'Next') : 'Start'}, as {next.role}
            <ArrowRight aria-hidden className="size-3.5" />
          </StepLink>
        ) : (
          <Button variant="primary" size="sm" onClick={dismiss}>
            Finish
          </Button>
        )}
        <Button variant="quiet" size="sm" icon={X} aria-label="Dismiss the guide" onClick={dismiss} />
      </div>
    </aside>
  );
}
