import { FilePen, Stamp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Case, Journey, JourneyStage, StageNeed } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';

const PaperDialog = lazyOverlay(() => import('./paper-dialog.tsx'), 'PaperDialog');
const AskGateDialog = lazyOverlay(() => import('./ask-gate-dialog.tsx'), 'AskGateDialog');

/** Papers come before the gates that are decided on them. After a refusal they can be revised. */
function nextToSupply({ needs }: JourneyStage): StageNeed[] {
  const papers = needs.filter(({ kind }) => kind === 'paper');
  const missing = papers.filter(({ status }) => status === 'missing');
  if (missing.length > 0) return missing;
  const gates = needs.filter(({ status }) => status !== 'met' && status !== 'waiting');
  return gates.some(({ status }) => status === 'refused') ? [...papers, ...gates] : gates;
}

interface SupplyButtonsProps {
  theCase: Case;
  journey: Journey;
  stage: JourneyStage;
}

/** Lets a person supply what the current stage needs, so that a case without an agent can go on. */
export function SupplyButtons(props: SupplyButtonsProps): ReactNode {
  // Held from the click on, so that the dialog stays when an agent supplies the same thing.
  const [chosen, setChosen] = useState<{ need: StageNeed; stage: JourneyStage }>();
  const Dialog = chosen?.need.kind === 'paper' ? PaperDialog : AskGateDialog;
  if (useMissingRole('storePaper')) return null;
  return (
    <>
      {nextToSupply(props.stage).map((need) => (
        <Button
          key={`${need.kind} ${need.key}`}
          size="sm"
          icon={need.kind === 'paper' ? FilePen : Stamp}
          onClick={() => setChosen({ need, stage: props.stage })}
        >
          {need.kind === 'gate' ? 'Ask for' : need.id ? 'Revise' : 'Add'} {need.name}…
        </Button>
      ))}
      {chosen && <Dialog {...props} {...chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}
