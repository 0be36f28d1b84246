import { clsx } from 'clsx';
import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import { isPending, LANDED_STATES } from '#core/writes/states.ts';
import type { Write } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import type { Look } from '#console/ui/badge.tsx';
import { Text } from '#console/ui/text.tsx';
import { TONE_TEXT } from '#console/ui/tone.ts';
import { WRITE_STATES, writeLook } from './looks.ts';

function Line({ label, tone = 'neutral', icon: Icon, detail }: Look & { detail?: string | null }): ReactNode {
  return (
    <span>
      {Icon && <Icon aria-hidden className={clsx('mr-1 inline size-3.5 align-[-2px]', TONE_TEXT[tone])} />}
      <span className="font-medium text-ink">{label}.</span>{' '}
      {detail && (
        <span className="text-muted">
          <Text>{detail}</Text>
        </span>
      )}
    </span>
  );
}

/** What has become of an approved write, in one line that keeps itself up to date. */
export function WriteSequel({ id }: { id: string }): ReactNode {
  const { data: write, error } = api.useQuery('get', '/writes/{id}', { params: { path: { id } } });
  // An earlier read can still say that it is at its gate.
  if (!write || write.state === 'gated')
    return (
      <Line icon={Hourglass} label={error ? 'Its outcome could not be read' : 'Waiting for the outcome'} />
    );
  return <Line {...writeLook(write)} detail={write.waiting_for ?? write.reason} />;
}

function describeRelease(writes: Write[], released: number): Look & { detail?: string | null } {
  const landed = writes.filter(({ state }) => LANDED_STATES.some((each) => each === state)).length;
  const pending = writes.filter(({ state }) => isPending(state));
  const failed = released - landed - pending.length;
  const tally = `${landed} of ${countOf(released, 'write')} committed`;
  const stuck = pending.find(({ state, waiting_for }) => state === 'unknown' || waiting_for);
  if (stuck) return { ...writeLook(stuck), detail: `${tally}. ${stuck.waiting_for ?? stuck.reason ?? ''}` };
  if (failed > 0) return { ...WRITE_STATES.rolled_back, label: `${tally}, and ${failed} did not land` };
  return pending.length > 0
    ? { ...WRITE_STATES.running, label: `${tally} so far` }
    : { ...WRITE_STATES.committed, label: tally };
}

/** The same for all the writes that were released from a batch. */
export function BatchSequel({ id }: { id: string }): ReactNode {
  const batch = api.useQuery('get', '/batches/{id}', { params: { path: { id } } }).data;
  return batch?.released ? <Line {...describeRelease(batch.writes, batch.released)} /> : null;
}
