import type { ReactNode } from 'react';
import type { Artefact, ArtefactVersion } from '#generated/api.ts';
import { Section } from '#console/ui/page.tsx';
import { CaseResults } from './case-results.tsx';
import { ContentDiff } from './content-diff.tsx';
import { RunFrame } from './run-frame.tsx';

/** What an approver reads: the change, and how it fared. */
export function DraftEvidence({
  artefact: { kind, published },
  draft,
}: {
  artefact: Artefact;
  draft: ArtefactVersion;
}): ReactNode {
  return (
    <>
      <Section
        minor
        level={3}
        title={
          published ? `Changes from version ${published.version}, which is in force` : 'All of it is new'
        }
      >
        <ContentDiff before={published?.content} after={draft.content} />
      </Section>
      {draft.evaluation_id && (
        <Section minor level={3} title="Evaluation">
          <RunFrame id={draft.evaluation_id}>{(run) => <CaseResults run={run} kind={kind} />}</RunFrame>
        </Section>
      )}
    </>
  );
}
