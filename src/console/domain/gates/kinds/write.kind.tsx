import { consequenceOf } from '../../../../core/writes/consequence.ts';
import type { ShapeGatePacket, WriteGatePacket } from '../../../../generated/api.ts';
import { formatDay } from '../../../ui/format-time.ts';
import { lazyComponent } from '../../../ui/lazy-component.tsx';
import { Loading } from '../../../ui/states.tsx';
import type { GateViews } from '../gate-kinds.ts';

export const views: GateViews = {
  write: {
    Packet: lazyComponent(() => import('../../writes/write-gate.tsx'), 'WriteGate', <Loading />),
    Outcome: lazyComponent(() => import('../../writes/write-gate.tsx'), 'WriteGateOutcome'),
    consequence: ({ packet }) => consequenceOf((packet as WriteGatePacket).write),
  },
  shape: {
    Packet: lazyComponent(() => import('../../writes/shape-gate.tsx'), 'ShapeGate', <Loading />),
    consequence: ({ packet }) =>
      `allow this shape until ${formatDay((packet as ShapeGatePacket).shape.expires_at)}`,
  },
};
