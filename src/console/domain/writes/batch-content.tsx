import { useMemo, type ReactNode } from 'react';
import { contextOf } from '#core/review/context.ts';
import type { FindingSummary } from '#core/review/summary.ts';
import { sentenceOf } from '#core/writes/consequence.ts';
import { effectOf } from '#core/writes/effect.ts';
import { hashPacket } from '#core/writes/packet.ts';
import type { Batch, Write } from '#generated/api.ts';
import { Button } from '#console/ui/button.tsx';
import { BatchEntry } from './batch-entry.tsx';
import { FirstScreen } from './effect/first-screen.tsx';
import { useEffectReview } from './effect/use-effect-review.ts';
import { Part } from './part.tsx';

interface BatchContentProps {
  batch: Batch;
  /** The writes that the reader has been shown. */
  shown: Write[];
  struck: string[];
  /** Absent for a viewer who cannot decide. */
  onStrike?: (struck: string[]) => void;
}

/** A batch read as one write, and then write by write. Striking one leaves the findings where they were. */
export function BatchContent({ batch, shown, struck, onStrike }: BatchContentProps): ReactNode {
  const count = shown.length;
  const { sources, hash, steps } = useMemo(() => {
    const writes = batch.writes.slice(0, count).filter(({ state }) => state !== 'withdrawn');
    return {
      sources: writes.map(({ id, packet }) => ({ write: id, effect: effectOf(packet) })),
      hash: writes.map(({ id, packet }) => id + hashPacket(packet)).join(),
      steps: writes.flatMap(({ packet }) => packet.steps),
    };
  }, [batch.writes, count]);
  const reading = useEffectReview(hash, sources, contextOf({ proposed_at: batch.opened_at, steps }));
  const isOpen = batch.state === 'open';
  const running = shown.filter(({ id, state }) =>
    isOpen ? state === 'held' && !struck.includes(id) : state !== 'rejected' && state !== 'withdrawn',
  );
  const warned = new Set(
    reading.read?.findings.flatMap(({ level, writes }) => (level === 'warning' ? writes : [])),
  );
  const strike = (id: string, isStruck: boolean): void =>
    onStrike?.(isStruck ? [...struck, id] : struck.filter((each) => each !== id));

  function actionFor({ writes: [id, ...others], level }: FindingSummary): ReactNode {
    if (!id || others.length > 0 || level === 'note' || !onStrike || !isOpen) return null;
    const isStruck = struck.includes(id);
    return (
      <Button size="sm" className="ml-auto" onClick={() => strike(id, !isStruck)}>
        {isStruck ? `Keep ${id} after all` : `Strike ${id}`}
      </Button>
    );
  }

  return (
    <>
      <FirstScreen
        name={batch.id}
        caseId={batch.writes[0]?.case_id ?? ''}
        sentence={running.length > 0 ? sentenceOf(running.map(({ packet }) => packet)) : 'Nothing runs.'}
        {...{ sources, reading, actionFor }}
      />
      <Part
        title={
          isOpen
            ? 'Each write, in its proposer’s words. One that is struck does not run'
            : 'Each write, in its proposer’s words'
        }
      >
        <ul className="space-y-2">
          {shown.map((write) => (
            <BatchEntry
              key={write.id}
              write={write}
              hasWarning={warned.has(write.id)}
              isStruck={struck.includes(write.id)}
              onStrike={onStrike && ((isStruck) => strike(write.id, isStruck))}
            />
          ))}
        </ul>
      </Part>
    </>
  );
}
