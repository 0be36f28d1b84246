import { lazy } from 'react';
import { formatDay } from '#console/ui/format-time.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { spaced } from '#core/text/words.ts';
import { consequenceOf } from '#core/writes/consequence.ts';
import type { GateKind, ShapeGatePacket, ToolGatePacket, WriteGatePacket } from '#generated/api.ts';
import type { GateView } from './gate-view.ts';
import { RequestPacket } from './request-packet.tsx';

const request: GateView = {
  Packet: RequestPacket,
  consequence: ({ requested_by }) => `let ${requested_by.name} go ahead`,
};

/** The Inbox loads these, so keep heavy parts lazy. */
const VIEWS: Partial<Record<GateKind, GateView>> = {
  write: {
    Packet: lazy(async () => ({
      default: (await import('../writes/write-gate.tsx')).WriteGate,
    })),
    ownsFirstScreen: true,
    Outcome: lazyComponent(() => import('../writes/write-gate.tsx'), 'WriteGateOutcome'),
    consequence: ({ packet }) => consequenceOf((packet as WriteGatePacket).write),
  },
  tool: {
    Packet: lazy(async () => ({ default: (await import('../tools/tool-gate.tsx')).ToolGate })),
    ownsFirstScreen: true,
    consequence: ({ packet, requested_by }) =>
      `let ${requested_by.name} call ${(packet as ToolGatePacket).tool}`,
  },
  route: {
    Packet: lazy(async () => ({ default: (await import('./route-packet.tsx')).RoutePacketView })),
    consequence: ({ packet }) => `take the route “${spaced(String(packet.route))}”`,
  },
  shape: {
    Packet: lazy(async () => ({
      default: (await import('../writes/shape-gate.tsx')).ShapeGate,
    })),
    consequence: ({ packet }) =>
      `allow this shape until ${formatDay((packet as ShapeGatePacket).shape.expires_at)}`,
  },
};

/** A kind that this app does not know is drawn like a request, which leaves nothing out. */
export function viewOf(kind: GateKind): GateView {
  return VIEWS[kind] ?? request;
}
