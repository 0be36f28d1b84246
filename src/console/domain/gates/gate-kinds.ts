import type { GateKind } from '#generated/api.ts';
import type { GateView, GateViews } from './kinds/gate-view.ts';
import { writeGates } from './kinds/write.kind.tsx';
import { RequestPacket } from './request-packet.tsx';

const request: GateView = {
  Packet: RequestPacket,
  consequence: ({ requested_by }) => `let ${requested_by.name} go ahead`,
};
const VIEWS: GateViews = { ...writeGates };

/** A kind that this app does not know is drawn like a request, which leaves nothing out. */
export function viewOf(kind: GateKind): GateView {
  return VIEWS[kind] ?? request;
}
