import type { ReactNode } from 'react';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import type { Gate, ToolGatePacket } from '#generated/api.ts';
import { ToolCallView } from './tool-call.tsx';

/** A call of a tool that runs in the agent's own process. */
export function ToolGate({ gate }: { gate: Gate }): ReactNode {
  const packet = gate.packet as ToolGatePacket;
  return (
    <>
      <ToolCallView call={packet} agent={gate.requested_by.name} />
      <Facts>
        {packet.place && (
          <Fact label="Where, by its own word">
            <Text>{packet.place}</Text>
          </Fact>
        )}
        <Fact label="Why it needs approval">
          <Text>{packet.why_gated}</Text>
        </Fact>
      </Facts>
    </>
  );
}
