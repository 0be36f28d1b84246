import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '#console/ui/badge.tsx';
import { Checklist } from '#console/ui/checklist.tsx';
import { formatDuration } from '#console/ui/format-time.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';
import { Prose, spellInvisible, Text } from '#console/ui/text.tsx';
import { Value } from '#console/ui/value.tsx';
import { labelOf } from '#core/text/words.ts';
import type { CardOf, CardViews } from './card-view.ts';

const SEVERITIES = {
  info: undefined,
  warning: { label: 'Warning', tone: 'warn', icon: TriangleAlert },
  critical: { label: 'Critical', tone: 'bad', icon: CircleAlert },
} as const;
const OUTCOMES = {
  done: 'says that it is done',
  partial: 'says that it is partly done',
  no_change: 'says that nothing was changed',
};

function Said({ card }: { card: { payload: { text: string } } }): ReactNode {
  return <Prose>{card.payload.text}</Prose>;
}

function Aside({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="text-sm">
      <p className="mb-1 text-xs font-semibold text-muted">{title}</p>
      {children}
    </div>
  );
}

function Assignment({ card: { payload } }: { card: CardOf<'assign'> }): ReactNode {
  return (
    <>
      <Prose>{payload.text}</Prose>
      {payload.done_means && (
        <Aside title="Done means">
          <Value value={payload.done_means} />
        </Aside>
      )}
    </>
  );
}

function Plan({ card: { payload } }: { card: CardOf<'plan'> }): ReactNode {
  const done = payload.steps.filter(({ state }) => state === 'done').length;
  return (
    <>
      {payload.text && <Prose>{payload.text}</Prose>}
      <div className="box text-sm">
        <div className="px-3 py-2.5">
          <Checklist items={payload.steps.map(({ text, state }) => ({ state, text: <Text>{text}</Text> }))} />
        </div>
        <p className="border-t px-3 py-1.5 text-xs text-muted">
          {done} of {payload.steps.length} done
          {payload.predicted_minutes && ` · about ${formatDuration(payload.predicted_minutes * 60)} in all`}
        </p>
      </div>
    </>
  );
}

function Progress({ card: { payload } }: { card: CardOf<'progress'> }): ReactNode {
  return (
    <>
      <Prose>{payload.text}</Prose>
      {payload.percent !== undefined && (
        <ProgressBar label="Progress" value={payload.percent} max={100} className="max-w-56" />
      )}
    </>
  );
}

function Finding({ card: { payload } }: { card: CardOf<'finding'> }): ReactNode {
  const severity = SEVERITIES[payload.severity ?? 'info'];
  return (
    <div className="box divide-y *:px-3 *:py-2.5">
      <div className="flex items-start justify-between gap-3">
        <Prose>{payload.text}</Prose>
        {severity && <Badge {...severity} />}
      </div>
      {Boolean(payload.facts?.length) && (
        <div className="text-sm">
          <Facts>
            {payload.facts?.map(({ label, value }, index) => (
              <Fact key={index} label={<Text>{label}</Text>}>
                <Text>{value}</Text>
              </Fact>
            ))}
          </Facts>
        </div>
      )}
    </div>
  );
}

function Proposal({ card: { payload } }: { card: CardOf<'proposal'> }): ReactNode {
  return (
    <>
      <Prose>{payload.text}</Prose>
      {payload.alternatives && (
        <Aside title="Also considered">
          <Value value={payload.alternatives} />
        </Aside>
      )}
    </>
  );
}

function Failure({ card: { payload } }: { card: CardOf<'failure'> }): ReactNode {
  const details = [payload.code, payload.retryable && 'It can be tried again.'].filter(Boolean).join(' · ');
  return (
    <Notice quiet tone="bad">
      <Prose>{payload.text}</Prose>
      {details && <Prose className="text-sm text-muted">{details}</Prose>}
    </Notice>
  );
}

export const messageCards = {
  assign: {
    filter: 'Plans',
    verb: ({ recipient }) => (recipient ? `gave work to ${spellInvisible(recipient)}` : 'set a task'),
    Body: Assignment,
  },
  plan: { filter: 'Plans', verb: 'planned', Body: Plan },
  progress: {
    filter: 'Notes and progress',
    verb: ({ author }) => (author.kind === 'person' ? 'noted' : 'reported'),
    Body: Progress,
  },
  finding: { filter: 'Findings', verb: 'found', Body: Finding },
  consult: { filter: 'Consults', verb: ({ payload }) => `consulted ${payload.domain}`, Body: Said },
  advice: {
    filter: 'Consults',
    verb: ({ payload }) =>
      payload.confidence ? `advised, with ${payload.confidence} confidence` : 'advised',
    Body: Said,
  },
  proposal: { filter: 'Plans', verb: 'proposed', Body: Proposal },
  handover: {
    filter: 'Handovers',
    verb: ({ payload }) =>
      `wrote a handover note${payload.to_module ? ` for ${labelOf(payload.to_module)}` : ''}`,
    Body: Said,
  },
  result: {
    filter: 'Results',
    verb: ({ payload }) => (payload.outcome ? OUTCOMES[payload.outcome] : 'reported a result'),
    Body: Said,
  },
  failure: { filter: 'Results', verb: 'could not go on', Body: Failure },
} satisfies CardViews;
