import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { casesOf, standingOf, tally } from '#core/studio/results.ts';
import { countOf, listOf } from '#core/text/words.ts';
import type { ArtefactKind, CaseStep, StudioRun } from '#generated/api.ts';
import { Badge, Status } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Text } from '#console/ui/text.tsx';
import { Value } from '#console/ui/value.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { STANDINGS, VERDICTS } from './looks.ts';

interface ResultsProps {
  run: StudioRun;
  kind: ArtefactKind;
}

function Outcome({ run, kind }: ResultsProps): ReactNode {
  const cases = casesOf(run.steps);
  const { pass, fail, unknown } = tally(cases);
  const regressions = cases.filter((each) => standingOf(each) === 'regression').length;
  const sets = listOf(
    run.eval_sets.map(({ key, version }) => `${key} version ${version}`),
    'and',
  );
  const score = `${pass} of ${countOf(run.cases, 'case')} passed${sets && ` on ${sets}`}.`;
  if (run.state === 'failed')
    return (
      <Notice
        tone="bad"
        title={`Failed${regressions > 0 ? `, with ${countOf(regressions, 'regression')}` : ''}`}
      >
        {score}
      </Notice>
    );
  if (unknown > 0)
    return (
      <Notice tone="warn" title={`Unknown for ${countOf(unknown, 'case')}`}>
        {score} Unknown is not a failure, but nothing can be approved until every case has been judged.
      </Notice>
    );
  if (kind === 'eval_set' && fail > 0)
    return (
      <Notice
        tone="warn"
        title={`Every case could be judged, and version ${run.compared_with} fails ${fail}`}
      >
        Once this set is published, the next version has to pass {fail === 1 ? 'that case' : 'those cases'}{' '}
        too.
      </Notice>
    );
  return (
    <Notice tone="ok" title="Passed">
      {score}
    </Notice>
  );
}

function CaseDialog({ step, onClose }: { step: CaseStep; onClose: () => void }): ReactNode {
  const parts = {
    Input: step.input,
    'Expected (the oracle)': step.oracle,
    Output: step.result.output,
    Remarks: step.result.reasons.length > 0 && step.result.reasons,
    'Output of the version in force': step.baseline?.output,
  };
  return (
    <Dialog
      wide
      title="Eval case"
      description={<Text>{`${step.title} (${step.eval_set}/${step.id})`}</Text>}
      onClose={onClose}
    >
      <div className="grid gap-5 sm:grid-cols-2">
        {Object.entries(parts).map(
          ([title, value]) =>
            value && (
              <Section key={title} minor level={3} title={title}>
                <Value value={value} />
              </Section>
            ),
        )}
      </div>
    </Dialog>
  );
}

/** A run's cases beside those of the version in force, regressions first. */
export function CaseResults({ run, kind }: ResultsProps): ReactNode {
  const [opened, setOpened] = useState<CaseStep>();
  const isRunning = run.state === 'running';
  // Sorting waits for the end, so that no row moves under the pointer.
  const cases = isRunning ? run.steps.filter((step) => step.type === 'case') : casesOf(run.steps);
  if (cases.length === 0) return null;

  const columns: Column<CaseStep>[] = [
    {
      header: 'Case',
      className: 'w-full',
      cell(step) {
        const standing = STANDINGS[standingOf(step)];
        return (
          <div className="flex flex-col items-start gap-1 wrap-anywhere">
            <button
              type="button"
              data-row-link
              className="rounded-xs text-left font-medium"
              onClick={() => setOpened(step)}
            >
              <Text>{step.title}</Text> <ChevronRight aria-hidden className="inline size-3.5 text-muted" />
            </button>
            {standing && <Badge {...standing} />}
            {step.result.verdict !== 'pass' &&
              step.result.reasons.map((reason, index) => (
                <span key={index} className="text-muted">
                  <Text>{reason}</Text>
                </span>
              ))}
          </div>
        );
      },
    },
    {
      header: `Version ${kind === 'eval_set' ? run.compared_with : run.version}`,
      className: 'align-top',
      cell: ({ result }) => <Status {...VERDICTS[result.verdict]} />,
    },
  ];
  if (cases.some(({ baseline }) => baseline))
    columns.push({
      header: `In force (${run.compared_with})`,
      className: 'align-top',
      cell: ({ baseline }) => baseline && <Status {...VERDICTS[baseline.verdict]} />,
    });

  return (
    <>
      {!isRunning && run.purpose === 'evaluation' && run.state !== 'cancelled' && !run.error && (
        <Outcome run={run} kind={kind} />
      )}
      <Table
        label="Results"
        columns={columns}
        rows={cases}
        rowKey={({ eval_set, id }) => `${eval_set}/${id}`}
      />
      {opened && <CaseDialog step={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
