import { clsx } from 'clsx';
import { Circle, CircleCheck, CircleDot, CircleSlash, CircleStop } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { hasEnded } from '#core/cases/case-rules.ts';
import { blockersOf } from '#core/cases/journey-rules.ts';
import type { Case, Journey, JourneyStage } from '#generated/api.ts';
import { formatDuration } from '#console/ui/format-time.ts';
import { Time } from '#console/ui/time.tsx';
import { MoveButton } from './move-button.tsx';
import { StageNeeds } from './stage-needs.tsx';
import { SupplyButtons } from './supply-buttons.tsx';

const LOOKS = {
  done: { label: 'Done', icon: CircleCheck, bar: 'bg-ok', ink: 'text-ok' },
  current: { label: 'Current', icon: CircleDot, bar: 'bg-accent', ink: 'text-accent' },
  stopped: { label: 'Ended here', icon: CircleStop, bar: 'bg-line-strong', ink: 'text-muted' },
  skipped: { label: 'Skipped', icon: CircleSlash, bar: 'bg-line', ink: 'text-muted' },
  ahead: { label: 'Not reached', icon: Circle, bar: 'bg-line', ink: 'text-muted' },
};
type Standing = keyof typeof LOOKS;

function standingOf(stage: JourneyStage, { state }: Case): Standing {
  if (stage.state !== 'current' || !hasEnded(state)) return stage.state;
  const isFinished = state === 'closed' && stage.next.length === 0 && blockersOf(stage).length === 0;
  return isFinished ? 'done' : 'stopped';
}

function timingOf({ state, minutes, entered_at }: JourneyStage, standing: Standing): ReactNode {
  if (state === 'done') return minutes > 0 && formatDuration(minutes * 60);
  if (standing === 'current' && entered_at) return <Time inRow at={entered_at} />;
  return standing === 'skipped' && 'skipped';
}

interface StepProps {
  stage: JourneyStage;
  standing: Standing;
  isShown: boolean;
  onShow: () => void;
}

function Step({ stage, standing, isShown, onShow }: StepProps): ReactNode {
  const { label, icon: Icon, bar, ink } = LOOKS[standing];
  const isCurrent = stage.state === 'current';
  return (
    <li
      aria-current={isCurrent ? 'step' : undefined}
      className={clsx('min-w-9 flex-1', isShown && 'max-sm:flex-[3]')}
    >
      <button
        type="button"
        aria-pressed={isShown}
        onClick={onShow}
        className="group block w-full rounded-md pt-1 text-left"
      >
        <span className={clsx('block h-1 rounded-full', bar)} />
        <span className="mt-1 flex h-7 items-center gap-1.5 rounded-md px-1.5 group-hover:bg-hover group-aria-pressed:bg-hover">
          <Icon role="img" aria-label={label} className={clsx('size-3.5 shrink-0', ink)} />
          <span
            className={clsx(
              'truncate',
              isCurrent ? 'font-semibold' : standing !== 'done' && 'text-muted',
              !isShown && 'max-sm:sr-only',
            )}
          >
            {stage.name}
          </span>
          <span className="ml-auto shrink-0 text-xs text-muted tabular-nums max-lg:hidden">
            {timingOf(stage, standing)}
          </span>
        </span>
      </button>
    </li>
  );
}

function leadOf(stage: JourneyStage, standing: Standing): string {
  const { name, needs, next, expected_minutes } = stage;
  const usually = `usually takes ${formatDuration(expected_minutes * 60)}`;
  if (standing === 'stopped') return `The case ended in ${name}.`;
  if (standing === 'skipped') return `${name} was skipped.`;
  if (needs.length === 0) return `${name} needs no paper or gate, and ${usually}.`;
  if (standing === 'done') return `${name} is done:`;
  if (standing === 'ahead') return `${name} ${usually}, and will need:`;
  if (blockersOf(stage).length === 0) return `${name} has all it needs:`;
  return next.length === 0 ? 'To finish:' : `To leave ${name}:`;
}

/** The stages in a row and, below them, what the chosen one needs. That is the current one until another is picked. */
export function StageTracker({ theCase, journey }: { theCase: Case; journey: Journey }): ReactNode {
  const [picked, setPicked] = useState<string>();
  const shown = journey.stages.find(({ key }) => key === (picked ?? journey.stage));
  if (!shown) return null;
  const standing = standingOf(shown, theCase);
  return (
    <section aria-label="Stages">
      <ol className="flex flex-wrap gap-1.5">
        {journey.stages.map((stage) => (
          <Step
            key={stage.key}
            stage={stage}
            standing={standingOf(stage, theCase)}
            isShown={stage === shown}
            onShow={() => setPicked(stage.state === 'current' ? undefined : stage.key)}
          />
        ))}
      </ol>
      <div className="flex min-h-12 flex-wrap items-center gap-x-2 gap-y-1.5 py-2">
        <p className="pl-1.5 text-muted">{leadOf(shown, standing)}</p>
        {standing !== 'skipped' && <StageNeeds needs={shown.needs} isDue={standing === 'current'} />}
        {standing === 'current' && (
          <div className="ml-auto flex flex-wrap gap-1.5">
            <SupplyButtons theCase={theCase} journey={journey} stage={shown} />
            <MoveButton journey={journey} from={shown} />
          </div>
        )}
      </div>
    </section>
  );
}
