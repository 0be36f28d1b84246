import { Link } from '@tanstack/react-router';
import { Pencil, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KnowledgeProposal } from '../../../generated/api.ts';
import { useMe, useMissingRole, useWhoCan } from '../../api/me.ts';
import { useCommand } from '../../api/use-command.ts';
import { useDraft } from '../../api/use-draft.ts';
import { Button, buttonClass } from '../../ui/button.tsx';
import { DecisionBar, type Objection } from '../../ui/decision-bar.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { HashCheck } from '../../ui/hash.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Prose } from '../../ui/text.tsx';
import { Time } from '../../ui/time.tsx';
import { CHANGE_KINDS, PROPOSAL_STATES } from './looks.ts';

const OBJECTIONS: Objection<'reject'>[] = [
  {
    choice: 'reject',
    label: 'Reject',
    submitLabel: 'Reject, so that nothing changes',
    prompt: 'Why should agents not learn this?',
    isDanger: true,
  },
];

function Outcome({ proposal: { state, settled } }: { proposal: KnowledgeProposal }): ReactNode {
  if (!settled) return null;
  const { label, tone, icon } = PROPOSAL_STATES[state];
  const { by, at, reason, superseded_by: id } = settled;
  return (
    <Notice
      tone={tone}
      icon={icon}
      title={
        <>
          {label} by {by.name} <Time at={at} />
        </>
      }
      action={
        id && (
          <Link to="/knowledge/proposals/$id" params={{ id }} className={buttonClass({ size: 'sm' })}>
            Open {id}
          </Link>
        )
      }
    >
      {reason && <Prose>{reason}</Prose>}
    </Notice>
  );
}

function AuthorActions({ proposal: { id, row_version, kind } }: { proposal: KnowledgeProposal }): ReactNode {
  const command = useCommand('/knowledge/proposals/{id}/withdraw');
  const whoCan = useWhoCan(['approver']);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <p>You proposed this, so someone else has to decide it. {whoCan}</p>
      <div className="flex flex-wrap gap-2">
        {kind !== 'retire' && (
          <Link to="/knowledge/propose" search={{ replace: id }} className={buttonClass()}>
            <Pencil aria-hidden className="size-3.5" /> Revise
          </Link>
        )}
        <Button icon={Undo2} onClick={() => setAsking(true)}>
          Withdraw
        </Button>
      </div>
      {isAsking && (
        <FormDialog
          title={`Withdraw ${id}`}
          description="It leaves the approvers’ Inbox, and nothing changes."
          command={command}
          submitLabel="Withdraw the proposal"
          onSubmit={() => command.run({ params: { path: { id } }, body: { row_version } })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

interface ProposalDecisionProps {
  proposal: KnowledgeProposal;
  /** Computed in this browser, from the packet that is on show. */
  hash: string;
  onDecided?: (summary: string) => void;
}

export function ProposalDecision({ proposal, hash, onDecided }: ProposalDecisionProps): ReactNode {
  const { id, row_version, artefact_hash } = proposal;
  const command = useCommand('/knowledge/proposals/{id}/decide');
  const [reason, setReason, discardReason] = useDraft(`knowledge-decision.${id}`, '');
  const missingRole = useMissingRole('decideKnowledgeProposal');
  const me = useMe();
  const hashCheck = <HashCheck computed={hash} stated={artefact_hash} />;

  async function decide(decision: 'approve' | 'reject'): Promise<void> {
    const body = {
      decision,
      row_version,
      artefact_hash: hash,
      reason: decision === 'reject' ? reason : undefined,
    };
    const decided = await command.run({ params: { path: { id } }, body });
    if (!decided) return;
    discardReason();
    onDecided?.(PROPOSAL_STATES[decided.state].label);
  }

  if (proposal.settled) {
    return (
      <>
        {command.error && proposal.settled.by.id !== me.id && (
          <Notice tone="warn" title="Your decision was not recorded: this proposal had already ended." />
        )}
        <Outcome proposal={proposal} />
        <div className="text-xs">{hashCheck}</div>
      </>
    );
  }
  if (proposal.proposed_by.id === me.id) return <AuthorActions proposal={proposal} />;
  return (
    <DecisionBar
      command={command}
      approveLabel={CHANGE_KINDS[proposal.kind].consequence}
      onApprove={() => void decide('approve')}
      objections={OBJECTIONS}
      onObject={(choice) => void decide(choice)}
      reason={reason}
      onReasonChange={setReason}
      disabledReason={
        hash === artefact_hash
          ? missingRole
          : 'This proposal cannot be decided, because its hash does not match.'
      }
    >
      {hashCheck}
    </DecisionBar>
  );
}
