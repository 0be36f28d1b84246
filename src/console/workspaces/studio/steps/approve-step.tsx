import type { ReactNode } from 'react';
import { DraftDecision, draftOnShow } from '../../../domain/studio/draft-decision.tsx';
import { DraftEvidence } from '../../../domain/studio/draft-evidence.tsx';
import { EventLine } from '../../../domain/studio/version-event.tsx';
import { DecisionGuard } from '../../../ui/decision-guard.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Section } from '../../../ui/page.tsx';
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
