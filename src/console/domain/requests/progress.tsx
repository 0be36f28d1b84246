import { clsx } from 'clsx';
import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ClientRequest, RequestStatus } from '#generated/api.ts';
import { Checklist } from '#console/ui/checklist.tsx';
import { formatMoment } from '#console/ui/format-time.ts';
import { useIsPast } from '#console/ui/time.tsx';

const OUTLOOKS: Partial<Record<RequestStatus, string>> = {
  on_hold: 'We have put this on hold for now.',
  needs_answer: 'We will go on as soon as you answer.',
  returned: 'You sent this back, and we are looking at it again.',
};
const WITHOUT_STEPS: RequestStatus[] = ['needs_acceptance', 'accepted', 'closed', 'cancelled'];

function ExpectedTime({ at }: { at: string }): ReactNode {
  if (useIsPast(at)) return 'This is taking longer than usual. Write to us if it cannot wait.';
  return (
    <>
      We expect to finish by{' '}
      <time dateTime={at} className="font-medium text-ink">
        {formatMoment(at)}
      </time>
      .
    </>
  );
}

/** The stages in plain words, for as long as the team has work to do. */
export function Progress({ request: { status, steps, expected_by } }: { request: ClientRequest }): ReactNode {
  if (WITHOUT_STEPS.includes(status)) return null;
  const items = steps.map(({ text, state }) => ({
    state,
    text: <span className={clsx(state === 'doing' ? 'font-medium' : 'text-muted')}>{text}</span>,
  }));
  return (
    <section aria-label="Progress" className="box divide-y *:px-4 *:py-3">
      {status !== 'returned' && <Checklist items={items} />}
      <p className="flex gap-2 text-muted">
        <Clock aria-hidden className="h-lh w-4 shrink-0" />
        <span>{expected_by ? <ExpectedTime at={expected_by} /> : OUTLOOKS[status]}</span>
      </p>
    </section>
  );
}
