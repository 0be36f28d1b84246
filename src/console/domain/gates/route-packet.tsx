import type { ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import type { Gate, RoutePacket } from '#generated/api.ts';
import { RequestPacket } from './request-packet.tsx';

export function RoutePacketView({ gate }: { gate: Gate }): ReactNode {
  const { schema_version, case_id, route, ...rest } = gate.packet as unknown as RoutePacket;
  const said = Object.entries(rest).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return (
    <>
      <p className="text-base">
        <span className="font-semibold">Route: {labelOf(route)}.</span> Approving a route approves no change.
      </p>
      <RequestPacket gate={{ ...gate, packet: { title: rest.title, ...Object.fromEntries(said) } }} />
    </>
  );
}
