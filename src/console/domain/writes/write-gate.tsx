import { useMemo, type ReactNode } from 'react';
import { hashJson } from '#core/json/hash.ts';
import { effectOf } from '#core/writes/effect.ts';
import { stepText } from '#core/writes/preview.ts';
import type { Gate, WriteGatePacket } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { ValueDiff } from '#console/ui/diff.tsx';
import { Fact } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { RevisionDiff } from '../gates/gate-history.tsx';
import { RevisedRows } from './effect/row-revision.tsx';
import type { ReadRows } from './effect/use-effect-review.ts';
import { PacketDetails } from './packet-details.tsx';
import { ProposedWrite } from './proposed-write.tsx';
import { WriteOutcome } from './write-outcome.tsx';

/** What a revision can change besides rows. Times and hashes always differ, and say nothing. */
function termsOf({ write: { title, why, uncertainties, shape, steps }, risk }: WriteGatePacket): object {
  const text = steps.map(stepText).join('\n\n');
  return {
    title,
    why,
    uncertainties,
    risk,
    system: shape.connector,
    [shape.form === 'E' ? 'requests' : 'SQL']: text,
  };
}

function WriteRevision({
  earlier,
  packet,
  read,
}: {
  earlier: WriteGatePacket;
  packet: WriteGatePacket;
  read?: ReadRows;
}): ReactNode {
  const [before, after] = [termsOf(earlier), termsOf(packet)];
  return (
    <>
      {read && (
        <RevisedRows read={read} earlier={{ write: earlier.write_id, effect: effectOf(earlier.write) }} />
      )}
      {JSON.stringify(before) !== JSON.stringify(after) && <ValueDiff before={before} after={after} />}
    </>
  );
}

export function WriteGate({ gate }: { gate: Gate }): ReactNode {
  const packet = gate.packet as WriteGatePacket;
  const { write, write_id, checks, why_gated, rule, history } = packet;
  const hash = useMemo(() => hashJson(packet), [packet]);
  const revision = (read?: ReadRows): ReactNode =>
    gate.supersedes && (
      <RevisionDiff gate={gate} earlierId={gate.supersedes}>
        {(earlier) => (
          <WriteRevision earlier={earlier.packet as WriteGatePacket} packet={packet} read={read} />
        )}
      </RevisionDiff>
    );
  return (
    <>
      <ProposedWrite
        id={write_id}
        caseId={gate.case_id}
        packet={write}
        proposer={gate.requested_by.name}
        {...{ hash, history, revision }}
      />
      <PacketDetails packet={write} checks={checks}>
        <Fact label="Why it needs approval">
          <Text>{rule ? `${why_gated} (${rule.policy}/${rule.id})` : why_gated}</Text>
        </Fact>
      </PacketDetails>
    </>
  );
}

export function WriteGateOutcome({ gate }: { gate: Gate }): ReactNode {
  const id = (gate.packet as WriteGatePacket).write_id;
  const isApproved = gate.state === 'approved';
  const query = api.useQuery('get', '/writes/{id}', { params: { path: { id } } }, { enabled: isApproved });
  return isApproved && <Loaded query={query}>{(write) => <WriteOutcome write={write} />}</Loaded>;
}
