import type { ReactNode } from 'react';
import { useMe, useMissingRole, useWhoCan } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { DecisionBar, type Objection } from '#console/ui/decision-bar.tsx';
import { usePauseOnChange } from '#console/ui/decision-holds.ts';
import { formatDay } from '#console/ui/format-time.ts';
import { HashCheck } from '#console/ui/hash.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { countOf, listOf } from '#core/text/words.ts';
import type { Exception } from '#generated/api.ts';
import { lookOf } from './looks.ts';

const REJECT: Objection<'reject'> = {
  choice: 'reject',
  label: 'Reject',
  submitLabel: 'Reject, so that the rule stays',
  prompt: 'Why should the rule stay?',
  isDanger: true,
};

const approversOf = ({ approvals }: Exception): string =>
  listOf(
    approvals.map(({ by }) => by.name),
    'and',
  );

interface DecisionProps {
  exception: Exception;
  /** Computed in this browser, from the terms that are on show. */
  hash: string;
  onDecided?: (summary: string) => void;
}

export function ExceptionDecision({ exception, hash, onDecided }: DecisionProps): ReactNode {
  const { id, row_version, requested_by, artefact_hash, terms, approvals } = exception;
  const [command, reason, setReason] = useDraftCommand(
    '/control/exceptions/{id}/decide',
    `exception.${id}`,
    '',
  );
  const me = useMe();
  const isOwn = me.id === requested_by.id;
  const toGo = terms.waives.approvals - approvals.length;
  usePauseOnChange(toGo);
  const whoCan = useWhoCan(['approver'], { enabled: isOwn });
  const missingRole = useMissingRole('decideException');
  const hasApproved = approvals.some(({ by }) => by.id === me.id);
  const obstacle = isOwn
    ? `You asked for this, so someone else has to decide it. ${whoCan}`
    : hasApproved
      ? 'You have approved this. It waits for another approver.'
      : missingRole;

  async function decide(decision: 'approve' | 'reject'): Promise<void> {
    const body = {
      decision,
      row_version,
      artefact_hash: hash,
      reason: decision === 'reject' ? reason : undefined,
    };
    if (await command.run({ params: { path: { id } }, body }))
      onDecided?.(decision === 'approve' ? 'Approved' : 'Rejected');
  }

  return (
    <DecisionBar
      command={command}
      approveLabel={
        toGo > 1
          ? `Approve, with ${countOf(toGo - 1, 'more approval')} needed`
          : `Approve and waive the rule until ${formatDay(terms.expires_at)}`
      }
      onApprove={() => void decide('approve')}
      objections={[REJECT]}
      onObject={(choice) => void decide(choice)}
      reason={reason}
      onReasonChange={setReason}
      disabledReason={
        hash === artefact_hash ? obstacle : 'This cannot be decided, because its hash does not match.'
      }
    >
      {approvals.length > 0 && (
        <p className="mb-1">
          {approversOf(exception)} approved it: {approvals.length} of {terms.waives.approvals}.
        </p>
      )}
      <HashCheck computed={hash} stated={artefact_hash} />
    </DecisionBar>
  );
}

export function ExceptionOutcome({ exception }: { exception: Exception }): ReactNode {
  const { state, decided_by, decided_at, revoked_by, outcome_reason } = exception;
  const { label, ...look } = lookOf(exception);
  return (
    <Notice {...look} title={revoked_by ? `${label} by ${revoked_by.name}` : label}>
      {decided_by && decided_at ? (
        <p>
          {state === 'rejected' ? `${decided_by.name} rejected` : `${approversOf(exception)} approved`} it{' '}
          <Time at={decided_at} />.
        </p>
      ) : (
        <p>It never came into force.</p>
      )}
      {outcome_reason && <Prose>{outcome_reason}</Prose>}
    </Notice>
  );
}
