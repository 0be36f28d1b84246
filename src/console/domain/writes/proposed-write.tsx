import { useMemo, type ReactNode } from 'react';
import { contextOf } from '#core/review/context.ts';
import { sentenceOf } from '#core/writes/consequence.ts';
import { effectOf } from '#core/writes/effect.ts';
import type { WriteHistory, WritePacket } from '#generated/api.ts';
import { Text } from '#console/ui/text.tsx';
import { toolStepOf } from '#core/writes/steps.ts';
import { ToolCallView } from '../tools/tool-call.tsx';
import { Requests } from './effect-summary.tsx';
import { FirstScreen } from './effect/first-screen.tsx';
import { useEffectReview, type ReadRows } from './effect/use-effect-review.ts';
import { Part } from './part.tsx';
import { ProposersWords } from './proposers-words.tsx';

interface ProposedWriteProps {
  id: string;
  caseId: string;
  packet: WritePacket;
  /** Computed from what is on show, so that other content is never taken for checked. */
  hash: string;
  proposer: string;
  history?: WriteHistory;
  revision?: (read: ReadRows | undefined) => ReactNode;
}

function ProposedEffect({
  id,
  caseId,
  packet,
  hash,
  proposer,
  history,
  revision,
}: ProposedWriteProps): ReactNode {
  const sources = useMemo(() => [{ write: id, effect: effectOf(packet) }], [id, packet]);
  const reading = useEffectReview(`${id} ${hash}`, sources, contextOf(packet, history));
  return (
    <>
      <FirstScreen
        name={id}
        caseId={caseId}
        sentence={sentenceOf(packet)}
        sources={sources}
        reading={reading}
        revision={revision?.(reading.read)}
      >
        {packet.shape.form === 'E' && <Requests steps={packet.steps} />}
      </FirstScreen>
      <Part title={<Text>{`In ${proposer}’s own words`}</Text>}>
        <ProposersWords {...packet} />
      </Part>
    </>
  );
}

/** A write as its approver reads it: what was computed first, and its proposer's words after. */
export function ProposedWrite(props: ProposedWriteProps): ReactNode {
  const { packet, proposer, revision } = props;
  const call = toolStepOf(packet);
  if (!call) return <ProposedEffect {...props} />;
  return (
    <ToolCallView
      call={call}
      connector={packet.shape.connector}
      agent={proposer}
      revision={revision?.(undefined)}
    />
  );
}
