import { Link } from '@tanstack/react-router';
import { Pencil, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMe, useMissingRole, useWhoCan } from '#console/api/me.ts';
import { useCommand, useDraftCommand } from '#console/api/use-command.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { DecisionBar, type Objection } from '#console/ui/decision-bar.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { canBeRevised } from '#core/studio/knowledge-rules.ts';
import type { KnowledgeProposal } from '#generated/api.ts';
import { CHANGE_KINDS, PROPOSAL_STATES } from './looks.ts';

type Choice = 'approve' | 'reject' | 'request_changes';

const OBJECTIONS: Objection<Choice>[] = [
  {
    choice: 'reject',
    label: 'Reject',
    submitLabel: 'Reject, so that nothing changes',
    prompt: 'Why should agents not learn this?',
    isDanger: true,
  },
  {
    choice: 'request_changes',
    label: 'Ask for changes',
    submitLabel: 'Send it back to its author',
    prompt: 'What should be different?',
  },
];

function ReviseLink({ proposal }: { proposal: KnowledgeProposal }): ReactNode {
  const mayPropose = useMissingRole('proposeKnowledge') === undefined;
  return (
    mayPropose &&
    proposal.kind !== 'retire' &&
    canBeRevised(proposal) && (
      <Link to="/knowledge/propose" search={{ replace: proposal.id }} className={buttonClass()}>
        <Pencil aria-hidden className="size-3.5" /> Revise
      </Link>
    )
  );
}

export function ProposalOutcome({ proposal }: { proposal: KnowledgeProposal }): ReactNode {
  const { state, settled } = proposal;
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
        id ? (
          <Link to="/knowledge/proposals/$id" params={{ id }} className={buttonClass({ size: 'sm' })}>
            Open {id}
          </Link>
        ) : (
          <ReviseLink proposal={proposal} />
        )
      }
    >
      {reason && <Prose>{reason}</Prose>}
    </Notice>
  );
}

function AuthorActions({ proposal }: { proposal: KnowledgeProposal }): ReactNode {
  const { id, row_version, authors } = proposal;
  const command = useCommand('/knowledge/proposals/{id}/withdraw');
  const whoCan = useWhoCan(['approver'], { except: authors });
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <p>You proposed this, so someone else has to decide it. {whoCan}</p>
      <div className="flex flex-wrap gap-2">
        <ReviseLink proposal={proposal} />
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
  const [command, reason, setReason] = useDraftCommand(
    '/knowledge/proposals/{id}/decide',
    `knowledge-decision.${id}`,
    '',
  );
  const missingRole = useMissingRole('decideKnowledgeProposal');
  const me = useMe();
  const isAuthor = proposal.authors.includes(me.id);
  const whoCan = useWhoCan(['approver'], { except: proposal.authors, enabled: isAuthor });
  const obstacle = isAuthor
    ? `You have had a hand in this text, so someone else has to decide it. ${whoCan}`
    : missingRole;

  async function decide(decision: Choice): Promise<void> {
    const body = {
      decision,
      row_version,
      artefact_hash: hash,
      reason: decision === 'approve' ? undefined : reason,
    };
    const decided = await command.run({ params: { path: { id } }, body });
    if (!decided) return;
    onDecided?.(PROPOSAL_STATES[decided.state].label);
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
          ? obstacle
          : 'This proposal cannot be decided, because its hash does not match.'
      }
    >
      <HashCheck computed={hash} stated={artefact_hash} />
    </DecisionBar>
  );
}
