import type { ReactNode } from 'react';
import { Button } from '#console/ui/button.tsx';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Notice } from '#console/ui/notice.tsx';
import type { CaseProps } from '../case-props.ts';
import { useJourney } from '../journey/use-journey.ts';

const StageTracker = lazyComponent(() => import('../journey/stage-tracker.tsx'), 'StageTracker');

/** Keeps its height while it loads, so that the stream below does not jump. */
export function Tracker({ theCase }: CaseProps): ReactNode {
  const { data, isError, refetch } = useJourney(theCase.id);
  const retry = <Button onClick={() => void refetch()}>Try again</Button>;
  return (
    <div className="min-h-22">
      {data ? (
        <StageTracker theCase={theCase} journey={data} />
      ) : (
        isError && <Notice tone="bad" title="The stages could not be read." action={retry} />
      )}
    </div>
  );
}
