import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMe, useMissingRole, useWhoCan } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { DecisionBar, type Objection } from '#console/ui/decision-bar.tsx';
import { Select } from '#console/ui/fields.tsx';
import { formatDuration } from '#console/ui/format-time.ts';
import { HashCheck } from '#console/ui/hash.tsx';
import { hashJson } from '#core/json/hash.ts';
import { labelOf } from '#core/text/words.ts';
import type { Handover } from '#generated/api.ts';

const ESTIMATES = [30, 60, 120, 240, 480, 1440, 4320, 10_080].map((minutes) => ({
  value: String(minutes),
  label: `About ${formatDuration(minutes * 60)}`,
}));

const REJECT: Objection<'reject'> = {
  choice: 'reject',
  label: 'Reject',
  submitLabel: 'Reject and tell the requester',
  prompt: 'Why is this not for this module?',
  isDanger: true,
};

function useObstacle({ requested_by, artefact_hash }: Handover, hash: string): string | undefined {
  const isOwn = useMe().id === requested_by.id;
  const missingRole = useMissingRole(['engineer']);
  const whoCan = useWhoCan(['engineer'], { enabled: isOwn });
  if (hash !== artefact_hash) return 'This request cannot be answered, because its hash does not match.';
  return isOwn ? `You asked for this, so someone else has to answer it. ${whoCan}` : missingRole;
}

interface HandoverAnswerProps {
  handover: Handover;
  onDecided: (summary: string) => void;
}

export function HandoverAnswer({ handover, onDecided }: HandoverAnswerProps): ReactNode {
  const { id, row_version, packet } = handover;
  const [command, draft, setDraft] = useDraftCommand('/inbox/{id}/decide', `handover.${id}`, {
    minutes: '240',
    agent: '',
    reason: '',
  });
  const bind = binderOf(draft, setDraft);
  const hash = hashJson(packet.request);
  const obstacle = useObstacle(handover, hash);
  const agents = (api.useQuery('get', '/directory').data?.members ?? []).filter(
    ({ kind }) => kind === 'agent',
  );

  async function answer(decision: 'accept' | 'reject'): Promise<void> {
    const terms =
      decision === 'accept'
        ? { predicted_minutes: Number(draft.minutes), agent_id: draft.agent || undefined }
        : { reason: draft.reason };
    const body = { decision, row_version, artefact_hash: hash, ...terms };
    if (await command.run({ params: { path: { id } }, body }))
      onDecided(decision === 'accept' ? 'Accepted' : 'Rejected');
  }

  return (
    <>
      {!obstacle && (
        <div className="grid max-w-md grid-cols-2 gap-3">
          <Select label="Estimate" options={ESTIMATES} {...bind('minutes')} />
          <Select
            label="Agent"
            options={[
              { value: '', label: 'None yet' },
              ...agents.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            {...bind('agent')}
          />
        </div>
      )}
      <DecisionBar
        command={command}
        approveLabel={`Accept and open a ${labelOf(packet.request.to_module)} case`}
        onApprove={() => void answer('accept')}
        objections={[REJECT]}
        onObject={(choice) => void answer(choice)}
        reason={draft.reason}
        onReasonChange={(reason) => setDraft({ ...draft, reason })}
        disabledReason={obstacle}
      >
        <HashCheck computed={hash} stated={handover.artefact_hash} />
      </DecisionBar>
    </>
  );
}
