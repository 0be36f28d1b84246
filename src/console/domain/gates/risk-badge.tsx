import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { riskOf } from '../../../core/gate-rules.ts';
import type { Gate, WriteGatePacket } from '../../../generated/api.ts';
import { Badge } from '../../ui/badge.tsx';
import { Text } from '../../ui/text.tsx';
import { RISKS } from './looks.ts';

function Source({ gate: { kind, packet, requested_by } }: { gate: Gate }): ReactNode {
  if (kind !== 'write') return <Text>{`as ${requested_by.name} rates it`}</Text>;
  const { rule } = packet as WriteGatePacket;
  if (!rule) return 'set by policy';
  return (
    <>
      by the rule{' '}
      <Link to="/control/policies" className="underline hover:text-ink">
        {rule.policy}/{rule.id}
      </Link>
    </>
  );
}

/** A risk with who set it: a rule of policy and an agent's own opinion deserve different trust. */
export function RiskBadge({ gate }: { gate: Gate }): ReactNode {
  const risk = riskOf(gate.packet);
  return (
    risk && (
      <>
        <Badge {...RISKS[risk]} />
        <span className="-ml-0.5 min-w-0 text-xs wrap-anywhere text-muted">
          <Source gate={gate} />
        </span>
      </>
    )
  );
}
