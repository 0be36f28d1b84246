import { Rocket } from 'lucide-react';
import type { ReactNode } from 'react';
import { hashJson } from '#core/json/hash.ts';
import { obstacleTo } from '#core/studio/steps.ts';
import type { Artefact, ArtefactKind, ArtefactVersion } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { draftOnShow } from '#console/domain/studio/draft-decision.tsx';
import { DraftEvidence } from '#console/domain/studio/draft-evidence.tsx';
import { EventLine } from '#console/domain/studio/version-event.tsx';
import { Button } from '#console/ui/button.tsx';
import { DecisionGuard } from '#console/ui/decision-guard.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Blocked } from './blocked.tsx';
import type { StepProps } from './stepper.tsx';

export const CONSEQUENCES: Record<ArtefactKind, string> = {
  agent_profile: 'Each agent gets it the next time that it fetches its profile.',
  skill_manifest: 'Profiles that name no version of this skill use it from then on.',
  policy: 'It decides every operation from then on, even approved writes that have not run yet.',
  module_manifest: 'New cases follow it. Running cases keep the version that they opened under.',
  eval_set: 'Every draft of what it evaluates has to pass it, even one that is already approved.',
};

function PublishBar({ artefact, draft }: { artefact: Artefact; draft: ArtefactVersion }): ReactNode {
  const { id, row_version } = artefact;
  const command = useCommand('/studio/artefacts/{id}/publish');
  const missingRole = useMissingRole('publishDraft');
  const hash = hashJson(draft.content);
  const approval = draft.history.findLast(({ action }) => action === 'approved');
  return (
    <div className="space-y-2.5 rounded-lg border bg-sunken p-3">
      {approval && (
        <div>
          <EventLine event={approval} />
        </div>
      )}
      {missingRole && <p>{missingRole}</p>}
      <ErrorNotice error={command.error} />
      <Button
        variant="primary"
        icon={Rocket}
        isPending={command.isPending}
        disabledReason={missingRole ?? obstacleTo('publish', artefact)?.why}
        onClick={() =>
          void command.run({ params: { path: { id } }, body: { row_version, artefact_hash: hash } })
        }
      >
        Publish version {draft.version} and put it in force
      </Button>
      <div className="text-xs">
        <HashCheck computed={hash} stated={draft.artefact_hash} />
      </div>
    </div>
  );
}

export function PublishStep({ artefact }: StepProps): ReactNode {
  const { kind, draft, published } = artefact;
  const arrival = published?.history.at(-1);
  return (
    <Section title="Publish" description={CONSEQUENCES[kind]}>
      {!draft && arrival ? (
        <Notice tone="ok" title={`Version ${published?.version} is in force`}>
          <EventLine event={arrival} />
        </Notice>
      ) : (
        <Blocked step="publish" artefact={artefact} />
      )}
      <DecisionGuard item={draftOnShow(artefact, 'approved')}>
        {draft?.stage === 'approved' && <PublishBar artefact={artefact} draft={draft} />}
      </DecisionGuard>
      {draft?.stage === 'approved' && <DraftEvidence artefact={artefact} draft={draft} />}
    </Section>
  );
}
