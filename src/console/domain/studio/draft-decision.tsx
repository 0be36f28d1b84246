import { useMemo, type ReactNode } from 'react';
import { useMe, useWhoCan } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { DecisionBar, type Objection } from '#console/ui/decision-bar.tsx';
import type { ItemOnShow } from '#console/ui/decision-guard.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { hashJson } from '#core/json/hash.ts';
import type { Artefact, ArtefactVersion } from '#generated/api.ts';

type Choice = 'approve' | 'request_changes';

const OBJECTIONS: Objection<Choice>[] = [
  {
    choice: 'request_changes',
    label: 'Ask for changes',
    submitLabel: 'Send it back to its authors',
    prompt: 'What should be different?',
  },
];

function useObstacle(draft: ArtefactVersion, hash: string): string | undefined {
  const me = useMe();
  const { authors } = draft;
  const whoCan = useWhoCan(['approver'], { except: authors });
  if (hash !== draft.artefact_hash) return 'This draft cannot be decided, because its hash does not match.';
  if (authors.includes(me.id))
    return `You have had a hand in this text, so someone else has to decide it. ${whoCan}`;
  return me.roles.includes('approver') ? undefined : `Deciding this needs the approver role. ${whoCan}`;
}

/** A draft at the stage at which it is decided. A new evaluation asks for a new look, as new content does. */
export function draftOnShow({ id, draft }: Artefact, stage: 'waiting' | 'approved'): ItemOnShow {
  if (draft?.stage !== stage) return { id, isSettled: true };
  return { id, hash: `${draft.artefact_hash} ${draft.evaluation_id}`, isSettled: false };
}

interface DraftDecisionProps {
  artefact: Artefact;
  /** It waits for approval. */
  draft: ArtefactVersion;
  onDecided?: (summary: string) => void;
}

export function DraftDecision({
  artefact: { id, row_version },
  draft,
  onDecided,
}: DraftDecisionProps): ReactNode {
  const [command, reason, setReason] = useDraftCommand('/studio/artefacts/{id}/approve', `version.${id}`, '');
  const hash = useMemo(() => hashJson(draft.content), [draft.content]);

  async function decide(decision: Choice): Promise<void> {
    const body = {
      decision,
      row_version,
      artefact_hash: hash,
      reason: decision === 'approve' ? undefined : reason,
    };
    if (await command.run({ params: { path: { id } }, body }))
      onDecided?.(decision === 'approve' ? 'Approved' : 'Changes requested');
  }

  return (
    <DecisionBar
      command={command}
      approveLabel={`Approve version ${draft.version} for an admin to publish`}
      onApprove={() => void decide('approve')}
      objections={OBJECTIONS}
      onObject={(choice) => void decide(choice)}
      reason={reason}
      onReasonChange={setReason}
      disabledReason={useObstacle(draft, hash)}
    >
      <HashCheck computed={hash} stated={draft.artefact_hash} />
    </DecisionBar>
  );
}
