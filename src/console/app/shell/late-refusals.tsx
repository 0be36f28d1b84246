import type { ReactNode } from 'react';
import { Button } from '#console/ui/button.tsx';
import { lateRefusals } from '#console/ui/decision-guard.tsx';
import { explain } from '#console/ui/explain.ts';
import { Notice } from '#console/ui/notice.tsx';

export function LateRefusals(): ReactNode {
  const refusals = lateRefusals.useValue();
  return refusals.map((refusal, index) => (
    <div key={index} className="border-b p-2">
      <Notice
        tone="bad"
        title={`Your decision on ${refusal.id} was not recorded`}
        action={
          <Button size="sm" onClick={() => lateRefusals.set(refusals.toSpliced(index, 1))}>
            Dismiss
          </Button>
        }
      >
        {explain(refusal.error)}
      </Notice>
    </div>
  ));
}
