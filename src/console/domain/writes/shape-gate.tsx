import type { ReactNode } from 'react';
import type { Gate, ShapeGatePacket, WriteShape } from '#generated/api.ts';
import { ChangeTable } from '#console/ui/change-table.tsx';
import { useCannotApprove } from '#console/ui/decision-holds.ts';
import { formatExact } from '#console/ui/format-time.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Fact } from '#console/ui/page.tsx';
import { Prose } from '#console/ui/text.tsx';
import { useIsPast } from '#console/ui/time.tsx';
import { Part } from './part.tsx';
import { Reference } from './references.tsx';
import { ShapeTemplate } from './shape-template.tsx';

function termsOf({
  expires_at,
  case_types,
}: Pick<WriteShape, 'expires_at' | 'case_types'>): Record<string, string> {
  return { Expires: formatExact(expires_at), 'Case types': case_types.join(', ') };
}

export function ShapeGate({ gate }: { gate: Gate }): ReactNode {
  const { why, shape, shape_id, extends: earlier } = gate.packet as ShapeGatePacket;
  const hasExpired = useIsPast(shape.expires_at);
  useCannotApprove(hasExpired ? 'This shape has already expired, so it cannot be approved.' : undefined);
  return (
    <>
      <Part title="Why">
        <Prose className="text-base">{why}</Prose>
      </Part>
      {earlier && (
        <Part title="Exact change">
          <ChangeTable
            caption={`Version ${earlier.version} becomes version ${earlier.version + 1}`}
            before={termsOf(earlier)}
            after={termsOf(shape)}
          />
        </Part>
      )}
      <ShapeTemplate shape={shape}>
        <Fact label="Shape">
          <Reference to="shape" id={shape_id} />
        </Fact>
      </ShapeTemplate>
      <Notice quiet title="Approving a shape runs nothing">
        A shape is a template for writes. Policy then decides each write that uses it, and may let one run
        with no further approval.
      </Notice>
    </>
  );
}
