import type { ReactNode } from 'react';
import type { Gate, WriteGatePacket } from '../../../generated/api.ts';
import { api } from '../../api/client.ts';
import { Fact } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Text } from '../../ui/text.tsx';
import { PacketParts } from './packet-parts.tsx';
import { WriteOutcome } from './write-outcome.tsx';

export function WriteGate({ gate }: { gate: Gate }): ReactNode {
  const { write, checks, why_gated } = gate.packet as WriteGatePacket;
  return (
    <PacketParts packet={write} checks={checks}>
      <Fact label="Why a gate">
        <Text>{why_gated}</Text>
      </Fact>
    </PacketParts>
  );
}

export function WriteGateOutcome({ gate }: { gate: Gate }): ReactNode {
  const id = (gate.packet as WriteGatePacket).write_id;
  const isApproved = gate.state === 'approved';
  const query = api.useQuery('get', '/writes/{id}', { params: { path: { id } } }, { enabled: isApproved });
  return isApproved && <Loaded query={query}>{(write) => <WriteOutcome write={write} />}</Loaded>;
}
