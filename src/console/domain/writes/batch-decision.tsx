import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { DecisionBar, type Objection } from '#console/ui/decision-bar.tsx';
import { usePauseOnChange } from '#console/ui/decision-holds.ts';
import { TextArea } from '#console/ui/fields.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { countOf } from '#core/text/words.ts';
import { consequenceOf } from '#core/writes/consequence.ts';
import { hashPacket } from '#core/writes/packet.ts';
import { releaseHash } from '#core/writes/states.ts';
import type { Batch, Write } from '#generated/api.ts';
import { notYourTurn } from '../gates/team-turn.tsx';

const STRIKE_ALL: Objection<'strike'>[] = [
  {
    choice: 'strike',
    label: 'Strike all',
    submitLabel: 'Strike all, so that nothing runs',
    prompt: 'Why should none of these run?',
    isDanger: true,
  },
];

interface BatchDecisionProps {
  batch: Batch;
  released: Write[];
  struckCount: number;
  disabledReason?: string;
  onDecided?: (summary: string) => void;
}

const hashOf = (writes: Write[]): string => releaseHash(writes.map(({ packet }) => hashPacket(packet)));

function labelOf(released: Write[], struckCount: number): string {
  if (released.length === 0) return `Strike ${countOf(struckCount, 'write')}, so that nothing runs`;
  const consequence = consequenceOf(released.map(({ packet }) => packet));
  return `${struckCount > 0 ? `Strike ${struckCount}, release` : 'Release'} ${released.length} and ${consequence}`;
}

export function BatchDecision({
  batch,
  released,
  struckCount,
  disabledReason,
  onDecided,
}: BatchDecisionProps): ReactNode {
  const [command, reason, setReason] = useDraftCommand('/batches/{id}/decide', `batch.${batch.id}`, '');
  usePauseOnChange(batch.row_version);
  const { id: myId } = useMe();
  const othersTurn = batch.turn?.deciders.every(({ person }) => person.id !== myId)
    ? notYourTurn(batch.turn)
    : undefined;
  const [computed, stated] = [hashOf(released), releaseHash(released.map(({ packet_hash }) => packet_hash))];

  async function decide(release: Write[]): Promise<void> {
    const strikes = release.length < released.length + struckCount;
    const body = {
      release: release.map(({ id }) => id),
      row_version: batch.row_version,
      artefact_hash: hashOf(release),
      reason: (strikes && reason.trim()) || undefined,
    };
    if (await command.run({ params: { path: { id: batch.id } }, body }))
      onDecided?.(release.length > 0 ? `Released ${release.length}` : 'Struck');
  }

  return (
    <>
      {struckCount > 0 && (
        <TextArea
          name="reason"
          label="Why the struck writes should not run"
          maxLength={8000}
          rows={1}
          value={reason}
          onChange={setReason}
        />
      )}
      <DecisionBar
        command={command}
        approveLabel={labelOf(released, struckCount)}
        onApprove={() => void decide(released)}
        objections={struckCount > 0 ? [] : STRIKE_ALL}
        onObject={() => void decide([])}
        reason={reason}
        onReasonChange={setReason}
        disabledReason={
          computed === stated
            ? (disabledReason ?? othersTurn)
            : 'This batch cannot be decided, because one of its writes is not what the server holds.'
        }
      >
        <HashCheck computed={computed} stated={stated} />
      </DecisionBar>
    </>
  );
}
