import { Link } from '@tanstack/react-router';
import { FlaskConical, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { obstacleTo } from '#core/studio/steps.ts';
import type { Artefact } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { CaseResults } from '#console/domain/studio/case-results.tsx';
import { STAGES } from '#console/domain/studio/looks.ts';
import { RunFrame } from '#console/domain/studio/run-frame.tsx';
import { EventLine } from '#console/domain/studio/version-event.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { NewArtefactDialog } from '../new-artefact-dialog.tsx';
import { oracleFrom } from '../templates.ts';
import { Blocked } from './blocked.tsx';
import { NextStep, type StepProps } from './stepper.tsx';

function EvalSets({ artefact: { id, eval_sets, draft, published } }: { artefact: Artefact }): ReactNode {
  const [isCreating, setCreating] = useState(false);
  const missingRole = useMissingRole('createArtefact');
  const tryId = (draft ?? published)?.try_id ?? '';
  const tried = api.useQuery(
    'get',
    '/studio/runs/{id}',
    { params: { path: { id: tryId } } },
    { enabled: tryId !== '' },
  ).data;
  const output = tried?.steps.find((step) => step.type === 'output')?.output;
  const firstCase = tried?.input && output ? { input: tried.input, oracle: oracleFrom(output) } : undefined;
  return (
    <Section
      minor
      level={3}
      title="Its eval sets"
      actions={
        <Button
          size="sm"
          variant="quiet"
          icon={Plus}
          disabledReason={missingRole}
          onClick={() => setCreating(true)}
        >
          New eval set
        </Button>
      }
    >
      {eval_sets.length === 0 ? (
        <p className="text-muted">
          None yet. An eval set goes through these same four steps, and can start from the last try.
        </p>
      ) : (
        <ul className="box divide-y">
          {eval_sets.map((set) => (
            <li key={set.id} className="flex items-center justify-between gap-2 px-3 py-2">
              <Link to="/studio/$id" params={{ id: set.id }} className="min-w-0 link">
                <Text>{set.title}</Text>
              </Link>
              <Badge
                {...(set.published_version
                  ? { label: `Version ${set.published_version}` }
                  : STAGES[set.draft_stage ?? 'discarded'])}
              />
            </li>
          ))}
        </ul>
      )}
      {isCreating && (
        <NewArtefactDialog
          start={{ kind: 'eval_set', subjectId: id, firstCase }}
          onClose={() => setCreating(false)}
        />
      )}
    </Section>
  );
}

export function EvaluateStep({ artefact, copy }: StepProps): ReactNode {
  const { id, kind, row_version, draft } = artefact;
  const command = useCommand('/studio/artefacts/{id}/evaluate');
  const missingRole = useMissingRole('evaluateDraft');
  const obstacle = copy.isUnsaved ? 'Save and try your edit first.' : obstacleTo('evaluate', artefact)?.why;
  const evaluationId = (draft ?? artefact.published)?.evaluation_id;
  const latest = draft?.history.at(-1);
  const hasPassed = draft?.stage === 'waiting' || draft?.stage === 'approved';
  const purpose =
    kind === 'eval_set'
      ? 'Every case runs on what this set evaluates, and must be one that can be judged.'
      : 'Every case of every published eval set must pass.';
  return (
    <>
      <Section title="Evaluate" description={`${purpose} The draft then goes to the approvers’ Inbox.`}>
        {latest?.action === 'voided' && !evaluationId && (
          <Notice tone="warn">
            <EventLine event={latest} />
          </Notice>
        )}
        {draft?.stage !== 'evaluating' && <Blocked step="evaluate" artefact={artefact} />}
        <ErrorNotice error={command.error} />
        {draft && (
          <Button
            className="self-start"
            variant={draft.stage === 'tried' ? 'primary' : 'secondary'}
            icon={FlaskConical}
            isPending={command.isPending}
            disabledReason={missingRole ?? obstacle}
            onClick={() => void command.run({ params: { path: { id } }, body: { row_version } })}
          >
            {draft.stage === 'approved'
              ? 'Void the approval and evaluate again'
              : evaluationId
                ? 'Evaluate again'
                : 'Evaluate the draft'}
          </Button>
        )}
      </Section>
      {evaluationId && (
        <Section
          title={draft ? 'Results' : 'How the version in force fared'}
          actions={hasPassed && <NextStep step="approve" />}
        >
          <RunFrame id={evaluationId}>{(run) => <CaseResults run={run} kind={kind} />}</RunFrame>
        </Section>
      )}
      {kind !== 'eval_set' && <EvalSets artefact={artefact} />}
    </>
  );
}
