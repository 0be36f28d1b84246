import { lazy } from 'react';
import { formatDay } from '#console/ui/format-time.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { consequenceOf } from '#core/writes/consequence.ts';
import type { ShapeGatePacket, WriteGatePacket } from '#generated/api.ts';
import type { GateViews } from './gate-view.ts';

export const writeGates = {
  write: {
    Packet: lazy(async () => ({
      default: (await import('#console/domain/writes/write-gate.tsx')).WriteGate,
    })),
    ownsFirstScreen: true,
    Outcome: lazyComponent(() => import('#console/domain/writes/write-gate.tsx'), 'WriteGateOutcome'),
    consequence: ({ packet }) => consequenceOf((packet as WriteGatePacket).write),
  },
  shape: {
    Packet: lazy(async () => ({
      default: (await import('#console/domain/writes/shape-gate.tsx')).ShapeGate,
    })),
    consequence: ({ packet }) =>
      `allow this shape until ${formatDay((packet as ShapeGatePacket).shape.expires_at)}`,
  },
} satisfies GateViews;
