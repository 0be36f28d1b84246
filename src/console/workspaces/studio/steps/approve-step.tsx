import type { ReactNode } from 'react';
import { DraftDecision, draftOnShow } from '#console/domain/studio/draft-decision.tsx';
import { DraftEvidence } from '#console/domain/studio/draft-evidence.tsx';
import { EventLine } from '#console/domain/studio/version-event.tsx';
import { DecisionGuard } from '#console/ui/decision-guard.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Blocked } from './blocked.tsx';
import { NextStep, type StepProps } from './stepper.tsx';

export function ApproveStep({ artefact }: StepProps): ReactNode {
  const { draft } = artefact;
  const decision = draft?.history.findLast(
    ({ action }) => action === draft.stage && (action === 'approved' || action === 'changes_requested'),
  );
  const isApproved = draft?.stage === 'approved';
  return (
    <Section title="Approve" description="Someone who wrote none of the draft approves this exact content.">
      {draft?.stage === 'waiting' && <DraftEvidence artefact={artefact} draft={draft} />}
      <DecisionGuard item={draftOnShow(artefact, 'waiting')}>
        {draft?.stage === 'waiting' ? (
          <div className="space-y-2.5 rounded-lg border bg-sunken p-3">
            <DraftDecision artefact={artefact} draft={draft} />
          </div>
        ) : decision ? (
          <Notice tone={isApproved ? 'ok' : 'warn'} action={isApproved && <NextStep step="publish" />}>
            <EventLine event={decision} />
          </Notice>
        ) : (
          <Blocked step="approve" artefact={artefact} />
        )}
      </DecisionGuard>
    </Section>
  );
}
