import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { CircleCheck } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { InviteButton } from '#console/domain/accounts/invite-button.tsx';
import { WRITE_STATES } from '#console/domain/writes/looks.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page, PageBody } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { listOf } from '#core/text/words.ts';
import { isPending } from '#core/writes/states.ts';
import { AgentStep } from './agent-step.tsx';
import { DatabaseStep } from './database-step.tsx';
import { TablesStep } from './tables-step.tsx';
import { useFirstSteps, type FirstSteps } from './use-first-steps.ts';

function WriteStep({ write, agent, connector }: FirstSteps): ReactNode {
  if (write?.state === 'gated' && write.gate_id)
    return (
      <Notice
        tone="accent"
        title={<Text>{write.title}</Text>}
        action={
          <Link
            to="/gates/$id"
            params={{ id: write.gate_id }}
            className={buttonClass({ variant: 'primary' })}
          >
            Review it
          </Link>
        }
      >
        It has been rehearsed and rolled back, and waits at {write.gate_id}.
      </Notice>
    );
  const table = connector?.settings.tables?.[0] ?? 'a table';
  return (
    <div className="space-y-2">
      <p role="status">
        <Text>{`Ask ${agent?.name} to change something, such as: “Using Countersign, correct one row of ${table}.” Its write appears here.`}</Text>
      </p>
      {write && (
        <Notice
          quiet
          tone={isPending(write.state) ? 'accent' : 'warn'}
          title={`${write.id}: ${WRITE_STATES[write.state].label}`}
        >
          <Text>{write.reason ?? write.title}</Text>
        </Notice>
      )}
    </div>
  );
}

interface Step {
  title: string;
  why: string;
  /** What stands in place of `why` once it is done. */
  outcome: (steps: FirstSteps) => string | undefined;
  Body?: ComponentType<FirstSteps>;
}

const STEPS: Step[] = [
  { title: 'Make the first admin', why: 'That is you.', outcome: () => undefined },
  {
    title: 'Connect your database',
    why: 'Countersign makes each approved change itself, so agents never hold its password.',
    outcome: ({ connector }) => connector && `${connector.settings.title} is connected.`,
    Body: DatabaseStep,
  },
  {
    title: 'Choose the tables and a policy',
    why: 'Agents can read and propose changes to the tables that you tick, and to no others.',
    outcome: ({ connector }) =>
      connector?.settings.tables && `Agents may work on ${listOf(connector.settings.tables, 'and')}.`,
    Body: ({ connector, ...steps }) => connector && <TablesStep {...steps} connector={connector} />,
  },
  {
    title: 'Connect your agent',
    why: 'Any MCP client can be the agent. This step turns green at its first call.',
    outcome: ({ agent }) => agent && `${agent.name} is connected.`,
    Body: AgentStep,
  },
  {
    title: 'Approve its first write',
    why: 'You see the exact rows before anything changes.',
    outcome: ({ write }) => write && `${write.id} has run: ${write.title}`,
    Body: WriteStep,
  },
];

function Steps({ steps }: { steps: FirstSteps }): ReactNode {
  const current = steps.done.indexOf(false);
  return (
    <>
      {current < 0 ? (
        <Notice tone="ok" title="You are set up">
          Next, invite the people who will decide with you.{' '}
          <Link to="/control/teams" className="link">
            Teams
          </Link>{' '}
          can then share the gates out.
        </Notice>
      ) : (
        <p className="text-base text-muted">
          Five steps take you to a first approved write on your own database.
        </p>
      )}
      <ol className="box divide-y">
        {STEPS.map(({ title, why, outcome, Body }, index) => {
          const isDone = steps.done[index];
          return (
            <li
              key={title}
              aria-label={title}
              aria-current={index === current && 'step'}
              className="grid grid-cols-[1.5rem_minmax(0,1fr)] gap-3 p-4"
            >
              {isDone ? (
                <CircleCheck role="img" aria-label="Done" className="size-6 text-ok" />
              ) : (
                <span
                  aria-hidden
                  className={clsx(
                    'grid size-6 place-items-center rounded-full border text-xs font-semibold',
                    index === current ? 'border-accent bg-accent-soft text-accent' : 'text-muted',
                  )}
                >
                  {index + 1}
                </span>
              )}
              <div>
                <h2 className="text-base/6 font-semibold">{title}</h2>
                <p className="text-muted wrap-anywhere">
                  <Text>{(isDone && outcome(steps)) || why}</Text>
                </p>
              </div>
              {index === current && Body && (
                <div className="col-span-2 sm:col-span-1 sm:col-start-2">
                  <Body {...steps} />
                </div>
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}

export function FirstStepsPage(): ReactNode {
  return (
    <Page title="First steps" actions={<InviteButton variant="secondary" />}>
      <PageBody width="reading">
        <Loaded query={useFirstSteps(true)}>{(steps) => <Steps steps={steps} />}</Loaded>
      </PageBody>
    </Page>
  );
}
