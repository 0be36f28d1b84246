import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { riskOf, riskSourceOf } from '#core/review/gate-rules.ts';
import type { Gate } from '#generated/api.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Text } from '#console/ui/text.tsx';
import { RISKS } from './looks.ts';

function Source({ gate }: { gate: Gate }): ReactNode {
  const source = riskSourceOf(gate);
  if (source === 'asker') return <Text>{`as ${gate.requested_by.name} rates it`}</Text>;
  if (source === 'policy') return 'set by policy';
  return (
    <>
      by the rule{' '}
      <Link to="/control/policies" className="underline hover:text-ink">
        {source}
      </Link>
    </>
  );
}

/** A risk with who set it, both read from the hashed packet. */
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
