import { useInfiniteQuery } from '@tanstack/react-query';
import { CircleSlash, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { canBeWithdrawn } from '#core/studio/steps.ts';
import type { Artefact, ArtefactContent, ArtefactVersion } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';
import { CaseResults } from '#console/domain/studio/case-results.tsx';
import { ContentDiff } from '#console/domain/studio/content-diff.tsx';
import { STAGES } from '#console/domain/studio/looks.ts';
import { RunFrame } from '#console/domain/studio/run-frame.tsx';
import { EventLine } from '#console/domain/studio/version-event.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Hash } from '#console/ui/hash.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { PageBody, Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { CONSEQUENCES } from '../steps/publish-step.tsx';
import { Outcomes } from './outcomes.tsx';
import { WithdrawDialog } from './withdraw-dialog.tsx';

interface HistoryProps {
  artefact: Artefact;
  isUnsaved: boolean;
  onReuse: (content: ArtefactContent) => void;
}

function RollbackDialog({
  artefact,
  to,
  onClose,
}: {
  artefact: Artefact;
  to: ArtefactVersion;
  onClose: () => void;
}): ReactNode {
  const [{ id, kind, row_version, published }] = useState(artefact);
  const command = useCommand('/studio/artefacts/{id}/rollback');
  return (
    <ReasonDialog
      wide
      title={`Roll back to version ${to.version}`}
      description={`${CONSEQUENCES[kind]} No version leaves the history, and a draft has to be evaluated and approved again.`}
      variant="danger"
      submitLabel={`Put version ${to.version} back in force`}
      command={command}
      draftName={`rollback.${id}`}
      run={(reason) =>
        command.run({ params: { path: { id } }, body: { row_version, version: to.version, reason } })
      }
      onClose={onClose}
    >
      <div tabIndex={0} className="max-h-72 overflow-y-auto">
        <ContentDiff before={published?.content} after={to.content} />
      </div>
    </ReasonDialog>
  );
}

function VersionEntry({
  artefact,
  version,
  isUnsaved,
  onReuse,
}: HistoryProps & { version: ArtefactVersion }): ReactNode {
  const [isComparing, setComparing] = useState(false);
  const [isRollingBack, setRollingBack] = useState(false);
  const [runId, setRunId] = useState<string | null>(null);
  const mayNotRollBack = useMissingRole('rollBackArtefact');
  const mayEdit = useMissingRole('saveDraft') === undefined;
  const isInForce = version.version === artefact.published_version;
  const isLatest = version.version === (artefact.draft_version ?? artefact.published_version);
  // Several saves in a row by one person read as one.
  const events = version.history.filter(
    ({ action, by }, index, all) =>
      action !== 'edited' || all[index + 1]?.action !== action || all[index + 1]?.by.id !== by.id,
  );
  return (
    <div className="box p-4">
      <Section
        title={`Version ${version.version}`}
        actions={
          <>
            <Hash value={version.artefact_hash} />
            <Badge {...(isInForce ? { label: 'In force', tone: 'ok' } : STAGES[version.stage])} />
          </>
        }
      >
        <ol className="space-y-1.5">
          {events.map((event, index) => (
            <li key={index}>
              <EventLine event={event} />
              {event.run_id && event.by.kind === 'system' && (
                <button type="button" className="ml-2 link" onClick={() => setRunId(event.run_id)}>
                  Results
                </button>
              )}
            </li>
          ))}
        </ol>
        <div className="flex flex-wrap gap-2 empty:hidden">
          {version.stage === 'published' && !isInForce && (
            <Button
              size="sm"
              icon={Undo2}
              disabledReason={mayNotRollBack}
              onClick={() => setRollingBack(true)}
            >
              Roll back to this
            </Button>
          )}
          {isInForce && canBeWithdrawn(artefact) && (
            <DialogButton
              size="sm"
              icon={CircleSlash}
              disabledReason={mayNotRollBack}
              dialog={(close) => <WithdrawDialog artefact={artefact} onClose={close} />}
            >
              Withdraw…
            </DialogButton>
          )}
          {!isInForce && (
            <Button size="sm" aria-expanded={isComparing} onClick={() => setComparing(!isComparing)}>
              Compare with the one in force
            </Button>
          )}
          {mayEdit && !isLatest && (
            <Button
              size="sm"
              disabledReason={isUnsaved ? 'Save or drop your edit first.' : undefined}
              onClick={() => onReuse(version.content)}
            >
              Edit from this
            </Button>
          )}
        </div>
        {isComparing && !isInForce && (
          <ContentDiff before={artefact.published?.content} after={version.content} />
        )}
      </Section>
      {isRollingBack && (
        <RollbackDialog artefact={artefact} to={version} onClose={() => setRollingBack(false)} />
      )}
      {runId && (
        <Dialog wide title={`An evaluation of version ${version.version}`} onClose={() => setRunId(null)}>
          <RunFrame id={runId}>{(run) => <CaseResults run={run} kind={artefact.kind} />}</RunFrame>
        </Dialog>
      )}
    </div>
  );
}

export function HistoryView(props: HistoryProps): ReactNode {
  const list = useInfiniteQuery(
    pagedList('/studio/artefacts/{id}/versions', { path: { id: props.artefact.id }, query: { limit: 20 } }),
  );
  return (
    <Loaded query={list}>
      {({ pages }) => (
        <PageBody>
          {props.artefact.kind === 'agent_profile' && <Outcomes id={props.artefact.id} />}
          {pages
            .flatMap(({ items }) => items)
            .map((version) => (
              <VersionEntry key={version.version} version={version} {...props} />
            ))}
          <ShowMore list={list} />
        </PageBody>
      )}
    </Loaded>
  );
}
