import { Link } from '@tanstack/react-router';
import { Fingerprint } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMe, useWhoCan } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { Status } from '#console/ui/badge.tsx';
import { DecisionBar, type Objection } from '#console/ui/decision-bar.tsx';
import { usePauseOnChange } from '#console/ui/decision-holds.ts';
import { HashCheck } from '#console/ui/hash.tsx';
import { Time } from '#console/ui/time.tsx';
import { approvalsOf, obstacleToDeciding, stateAfter } from '#core/review/gate-rules.ts';
import { countOf, listOf } from '#core/text/words.ts';
import type { Gate, GateChoice } from '#generated/api.ts';
import { useSigning } from '../passkeys/use-signing.ts';
import { approvalsLabel, GateStanding } from './gate-history.tsx';
import { viewOf } from './gate-kinds.ts';
import { deciderName } from './decider-name.ts';
import { GateSequel } from './gate-sequel.tsx';
import { GATE_STATES } from './looks.ts';
import { notYourTurn } from './team-turn.tsx';

const OBJECTIONS: Objection<GateChoice>[] = [
  {
    choice: 'reject',
    label: 'Reject',
    submitLabel: 'Reject, so that nothing runs',
    prompt: 'Why should this not happen?',
    isDanger: true,
  },
  {
    choice: 'request_changes',
    label: 'Ask for changes',
    submitLabel: 'Send it back for changes',
    prompt: 'What should be different?',
  },
];

function useObstacle(gate: Gate): string | undefined {
  const obstacle = obstacleToDeciding(gate, useMe());
  const except = [gate.requested_by.id, ...gate.decisions.map(({ by }) => by.id)];
  const anyone = useWhoCan([gate.role], { enabled: obstacle !== undefined && gate.state === 'open', except });
  const whoCan = gate.turn ? notYourTurn(gate.turn) : anyone;
  switch (obstacle) {
    case 'wrong_role':
      return `Deciding this needs the ${gate.role} role. ${whoCan}`;
    case 'own_request':
      return `You asked for this, so someone else has to decide it. ${whoCan}`;
    case 'already_approved':
      return `You have approved this, and it needs another person. ${whoCan}`;
    case 'not_your_turn':
      return whoCan;
    default:
      return undefined;
  }
}

function approveLabel(gate: Gate): string {
  if (stateAfter(gate, 'approve') === 'approved') return `Approve and ${viewOf(gate.kind).consequence(gate)}`;
  const next = gate.teams?.[gate.decisions.length + 1];
  if (next) return `Approve and pass it to ${next.name}`;
  const others = countOf(gate.approvals_required - approvalsOf(gate) - 1, 'more approver');
  return `Approve and wait for ${gate.approvals_required === 2 ? 'a second approver' : others}`;
}

/** Not a green notice: it is the outcome that says whether all went well. */
function ApprovedWrite({ gate }: { gate: Gate }): ReactNode {
  const names = gate.decisions.map(({ by, stands_in_for }) => deciderName(by, stands_in_for));
  return (
    <div>
      <p className="line-clamp-2">
        <GateSequel id={gate.id} />
      </p>
      <p className="text-muted">
        {listOf(names, 'and')} approved this{gate.needs_passkey && ' with a passkey'}{' '}
        {gate.settled_at && <Time at={gate.settled_at} />}
      </p>
    </div>
  );
}

interface GateDecisionProps {
  gate: Gate;
  /** Computed in this browser, from the packet that is on show. */
  hash: string;
  onDecided?: (summary: string) => void;
}

export function GateDecision({ gate, hash, onDecided }: GateDecisionProps): ReactNode {
  const [command, reason, setReason] = useDraftCommand('/gates/{id}/decide', `gate.${gate.id}`, '');
  const obstacle = useObstacle(gate);
  const signing = useSigning(gate);
  const me = useMe();
  // Someone else's approval can make this one the last, which runs the change.
  usePauseOnChange(gate.decisions.length);
  const hashCheck = <HashCheck computed={hash} stated={gate.artefact_hash} />;

  async function decide(decision: GateChoice): Promise<void> {
    const isSigned = gate.needs_passkey && decision === 'approve';
    const assertion = isSigned ? await signing.sign(hash) : undefined;
    if (isSigned && !assertion) return;
    const body = {
      decision,
      assertion,
      row_version: gate.row_version,
      artefact_hash: hash,
      reason: decision === 'approve' ? undefined : reason,
    };
    const decided = await command.run({ params: { path: { id: gate.id } }, body });
    if (!decided) return;
    onDecided?.(
      decided.state === 'open' ? `Approved, ${approvalsLabel(decided)}` : GATE_STATES[decided.state].label,
    );
  }

  if (gate.state !== 'open') {
    return (
      <>
        {gate.kind === 'write' && gate.state === 'approved' ? (
          <ApprovedWrite gate={gate} />
        ) : (
          <GateStanding gate={gate} />
        )}
        <div className="text-xs">{hashCheck}</div>
      </>
    );
  }
  return (
    <DecisionBar
      command={{
        ...command,
        isPending: command.isPending || signing.isPending,
        error: signing.error ?? command.error,
      }}
      cannotApprove={signing.obstacle}
      approveLabel={approveLabel(gate)}
      onApprove={() => void decide('approve')}
      objections={OBJECTIONS}
      onObject={(choice) => void decide(choice)}
      reason={reason}
      onReasonChange={setReason}
      disabledReason={
        hash === gate.artefact_hash
          ? obstacle
          : 'This cannot be decided, because what is on show is not what the server holds.'
      }
    >
      {gate.needs_passkey && (
        <p className="mb-1 text-muted">
          <Status icon={Fingerprint} label="Policy asks you to sign with a passkey." />{' '}
          {signing.hasNone && (
            <Link to="/control/people/$id" params={{ id: me.id }} className="link">
              Enrol one
            </Link>
          )}
        </p>
      )}
      {hashCheck}
    </DecisionBar>
  );
}
