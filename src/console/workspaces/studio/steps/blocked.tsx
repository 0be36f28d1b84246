import type { ReactNode } from 'react';
import { obstacleTo, type Step } from '#core/studio/steps.ts';
import type { Artefact } from '#generated/api.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { currentStep, NextStep } from './stepper.tsx';

/** What stands in the way of a step, and where to go about it. */
export function Blocked({ step, artefact }: { step: Step; artefact: Artefact }): ReactNode {
  const obstacle = obstacleTo(step, artefact);
  const current = currentStep(artefact);
  return (
    obstacle && (
      <Notice action={artefact.draft && current !== step && <NextStep step={current} />}>
        <Text>{obstacle.why}</Text>
      </Notice>
    )
  );
}
