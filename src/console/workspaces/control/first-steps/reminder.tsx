import { Link } from '@tanstack/react-router';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFirstSteps, useLandedWrite } from './use-first-steps.ts';

function Progress(): ReactNode {
  const steps = useFirstSteps().data?.done ?? [];
  const done = steps.filter(Boolean).length;
  if (done === steps.length) return null;
  return (
    <Link
      to="/first-steps"
      className="relative box flex h-8 items-center gap-2 px-2 font-medium whitespace-nowrap hover:bg-hover"
    >
      <ListChecks aria-hidden className="size-4 text-accent" />
      <span className="max-md:sr-only">First steps</span>
      <span className="ml-auto text-xs font-normal text-muted max-md:sr-only">
        {done} of {steps.length}
      </span>
    </Link>
  );
}

/** After set-up, one read says that the others are not needed. */
export function Reminder(): ReactNode {
  return useLandedWrite().data === null && <Progress />;
}
