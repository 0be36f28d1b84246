import {
  Bot,
  CircleCheck,
  CircleX,
  Database,
  Flag,
  MessageSquareWarning,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import type { ArtefactContent, ArtefactKind, ModelTurnAction, RunStep, StudioRun } from '#generated/api.ts';
import { CaseResults } from '#console/domain/studio/case-results.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { TONE_TEXT, type Tone } from '#console/ui/tone.ts';
import { RawJson, Value } from '#console/ui/value.tsx';
import { Replay, Rulings } from './rulings.tsx';

interface LineProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  children?: ReactNode;
}

function Line({ icon: Icon, tone = 'neutral', title, children }: LineProps): ReactNode {
  return (
    <div className="flex gap-2.5">
      <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${TONE_TEXT[tone]}`} />
      <div className="min-w-0 flex-1 space-y-1.5">
        <p className="font-medium">
          <Text>{title}</Text>
        </p>
        {children}
      </div>
    </div>
  );
}

function verbOf(action: ModelTurnAction): string {
  return action.type === 'tool_call'
    ? `runs ${action.tool}`
    : { ask: 'asks a person', finish: 'finishes', fail: 'gives up' }[action.type];
}

function Reply({ reply }: { reply: ArtefactContent }): ReactNode {
  if (typeof reply.error === 'string')
    return <Line icon={MessageSquareWarning} tone="warn" title={reply.error} />;
  return (
    <Line
      icon={Wrench}
      tone={reply.passed ? 'ok' : 'bad'}
      title={`The dry run ${reply.passed ? 'passed' : 'did not pass'}`}
    >
      <RawJson label="What the model was told" value={reply} />
    </Line>
  );
}

function Output({ output, kind }: { output: ArtefactContent; kind: ArtefactKind }): ReactNode {
  if (output.action === 'turn_limit')
    return <Line icon={Flag} tone="warn" title="Stopped at its turn limit" />;
  const raw = <RawJson label="The output, as an eval case sees it" value={output} />;
  if (kind !== 'module_manifest') return raw;
  const spelt = Object.entries(output).map(([key, value]): [string, unknown] => [
    key,
    Array.isArray(value)
      ? value
          .map(String)
          .map(labelOf)
          .join(key === 'stages' ? ' → ' : ', ')
      : value,
  ]);
  return (
    <Line icon={CircleCheck} tone="ok" title="It meets its contract, and every stage can be reached and left">
      <Value value={Object.fromEntries(spelt)} />
      {raw}
    </Line>
  );
}

function StepView({ step, kind }: { step: RunStep; kind: ArtefactKind }): ReactNode {
  switch (step.type) {
    case 'ruling':
      return <Rulings step={step} />;
    case 'replay':
      return <Replay step={step} />;
    case 'operation':
      return (
        <Line
          icon={Database}
          tone={step.refusal ? 'bad' : 'neutral'}
          title={`${step.id}: ${step.operation} on ${step.connector}${step.result?.dry_run ? ', as a dry run' : ''}`}
        >
          {step.refusal ? (
            <Prose className="text-bad">{`Refused: ${step.refusal}`}</Prose>
          ) : (
            <Value value={step.result?.rows ?? step.result} />
          )}
          <RawJson label="Its arguments" value={step.arguments} />
        </Line>
      );
    case 'assertion':
      return (
        <Line
          icon={step.holds ? CircleCheck : CircleX}
          tone={step.holds ? 'ok' : 'bad'}
          title={`${step.holds ? 'Holds' : 'Does not hold'}: ${step.description}`}
        >
          {step.error && <Prose className="text-muted">{step.error}</Prose>}
        </Line>
      );
    case 'turn': {
      if (!step.turn)
        return (
          <Line icon={Bot} tone="warn" title={`Turn ${step.number} could not be read`}>
            <Value value={step.unreadable} />
          </Line>
        );
      const { reasoning, action } = step.turn;
      return (
        <Line icon={Bot} tone="accent" title={`Turn ${step.number}: ${verbOf(action)}`}>
          {reasoning && <Prose className="text-muted italic">{reasoning}</Prose>}
          <Value value={action.type === 'tool_call' ? action.arguments : action.text} />
          {action.type === 'finish' && action.output && <Value value={action.output} />}
        </Line>
      );
    }
    case 'reply':
      return <Reply reply={step.reply} />;
    case 'output':
      return <Output output={step.output} kind={kind} />;
    case 'case':
      return null;
  }
}

export function Transcript({ run, kind }: { run: StudioRun; kind: ArtefactKind }): ReactNode {
  if (kind === 'eval_set') return <CaseResults run={run} kind={kind} />;
  const task = run.input?.task;
  return (
    <div role="log" aria-label="Transcript" className="flex flex-col gap-4">
      {typeof task === 'string' && <Prose className="rounded-lg bg-hover px-3 py-2">{task}</Prose>}
      {run.steps.map((step, index) => (
        <StepView key={index} step={step} kind={kind} />
      ))}
    </div>
  );
}
