import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { approvalsOf } from '#core/review/gate-rules.ts';
import type { Gate, GateChoice, GateDecision } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Loaded, Loading } from '#console/ui/states.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { GATE_STATES } from './looks.ts';

const ValueDiff = lazyComponent(() => import('#console/ui/diff.tsx'), 'ValueDiff', <Loading lines={2} />);

const DECISIONS = {
  approve: { verb: 'approved', look: GATE_STATES.approved },
  reject: { verb: 'rejected', look: GATE_STATES.rejected },
  request_changes: { verb: 'asked for changes to', look: GATE_STATES.changes_requested },
} satisfies Record<GateChoice, unknown>;

export function GateReference({ id }: { id: string }): ReactNode {
  return (
    <Link to="/gates/$id" params={{ id }} className="link">
      {id}
    </Link>
  );
}

function DecisionNotice({
  decision: { decision, by, at, reason, team, stands_in_for },
  of,
}: {
  decision: GateDecision;
  of: ReactNode;
}): ReactNode {
  const { verb, look } = DECISIONS[decision];
  return (
    <Notice
      tone={look.tone}
      icon={look.icon}
      title={
        <>
          {by.name} {verb} {of}
          {team && ` for ${team.name}`}
          {stands_in_for && `, standing in for ${stands_in_for.name}`}, <Time at={at} />
        </>
      }
    >
      {reason && <Prose>{reason}</Prose>}
    </Notice>
  );
}

/** Who has decided so far and, if the gate ended some other way, how. */
export function GateStanding({ gate }: { gate: Gate }): ReactNode {
  return (
    <div className="space-y-2 empty:hidden">
      {gate.decisions.map((decision) => (
        <DecisionNotice key={decision.by.id} decision={decision} of="this" />
      ))}
      {gate.state === 'expired' && (
        <Notice
          icon={GATE_STATES.expired.icon}
          title={
            gate.end_reason ? (
              <Text>{`This was withdrawn: ${gate.end_reason}`}</Text>
            ) : (
              <>
                This expired <Time at={gate.expires_at} />, and can no longer be approved
              </>
            )
          }
        />
      )}
      {gate.superseded_by && (
        <Notice
          icon={GATE_STATES.superseded.icon}
          title={
            <>
              {gate.requested_by.name} revised this as <GateReference id={gate.superseded_by} />
            </>
          }
        />
      )}
    </div>
  );
}

export function approvalsLabel(gate: Pick<Gate, 'decisions' | 'approvals_required'>): string {
  return `${approvalsOf(gate)} of ${gate.approvals_required} approvals`;
}

interface RevisionDiffProps {
  gate: Gate;
  earlierId: string;
  /** For a kind that compares its packets in a way of its own. */
  children?: (earlier: Gate) => ReactNode;
}

/** What was said of the gate that this one replaces, and how the two packets differ. */
export function RevisionDiff({ gate, earlierId, children }: RevisionDiffProps): ReactNode {
  const earlier = api.useQuery('get', '/gates/{id}', { params: { path: { id: earlierId } } });
  return (
    <Section
      minor
      level={3}
      title={
        <>
          Changes since <GateReference id={earlierId} />
        </>
      }
    >
      <Loaded query={earlier}>
        {(replaced) => (
          <>
            {replaced.decisions
              .filter(({ decision }) => decision !== 'approve')
              .map((decision) => (
                <DecisionNotice key={decision.by.id} decision={decision} of={earlierId} />
              ))}
            {children && replaced.kind === gate.kind ? (
              children(replaced)
            ) : (
              <ValueDiff before={replaced.packet} after={gate.packet} />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
