import { Link } from '@tanstack/react-router';
import { Bot, CircleCheck, Plug, Users, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { InviteButton } from '#console/domain/accounts/invite-button.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass, type ButtonLook } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page, PageBody } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { useFirstSteps, type Progress } from './use-first-steps.ts';

interface Step {
  key: keyof Progress;
  icon: LucideIcon;
  title: string;
  why: string;
  action: (look: ButtonLook) => ReactNode;
}

function linkTo(to: string, label: string): Step['action'] {
  return (look) => (
    <Link to={to} className={buttonClass(look)}>
      {label}
    </Link>
  );
}

const STEPS: Step[] = [
  {
    key: 'people',
    icon: Users,
    title: 'Invite your team',
    why: 'Gates are decided by an approver, and nobody decides what they asked for. So it takes at least two people.',
    action: (look) => <InviteButton {...look} />,
  },
  {
    key: 'agent',
    icon: Bot,
    title: 'Register an agent',
    why: 'Say what it is for, who owns it and what it may reach. It can then get a token, and connect by HTTP, the SDK or MCP.',
    action: linkTo('/control/register', 'Open the register'),
  },
  {
    key: 'connector',
    icon: Plug,
    title: 'Add a connector',
    why: 'With a connector, Countersign makes an approved change itself and reads the result back. Agents never hold its credentials.',
    action: linkTo('/control/connectors', 'Open connectors'),
  },
];

function Steps({ progress }: { progress: Progress }): ReactNode {
  const next = STEPS.find(({ key }) => progress[key] !== true);
  return (
    <>
      {next ? (
        <p className="text-base text-muted">
          Three steps, and an agent can bring its first change to a gate.
        </p>
      ) : (
        <Notice tone="ok" title="You are set up">
          When an agent asks for something, it appears in the Inbox of those who can decide it.
        </Notice>
      )}
      <ol className="box divide-y">
        {STEPS.map(({ key, icon: Icon, title, why, action }) => (
          <li key={key} className="flex flex-wrap items-center gap-4 p-4">
            <span className="self-start rounded-lg border bg-sunken p-2 text-muted">
              <Icon aria-hidden className="size-4" />
            </span>
            <div className="min-w-48 flex-1">
              <div className="flex items-center gap-2">
                <h2 className="text-base font-semibold">{title}</h2>
                {progress[key] === true && <Badge tone="ok" icon={CircleCheck} label="Done" />}
              </div>
              <p className="text-muted">{why}</p>
              {typeof progress[key] === 'string' && (
                <p className="mt-1 font-medium text-warn">{progress[key]}</p>
              )}
            </div>
            <div className="grid w-36">
              {action({ variant: key === next?.key ? 'primary' : 'secondary' })}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}

export function FirstStepsPage(): ReactNode {
  return (
    <Page title="First steps">
      <PageBody width="reading">
        <Loaded query={useFirstSteps()}>{(progress) => <Steps progress={progress} />}</Loaded>
      </PageBody>
    </Page>
  );
}
