import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Section } from '#console/ui/page.tsx';
import { handlesIn } from '#core/text/handles.ts';
import type { CaseProps } from '../case-props.ts';
import { useJourney } from '../journey/use-journey.ts';

const HandleButtons = lazyComponent(
  () => import('#console/domain/papers/handle-button.tsx'),
  'HandleButtons',
);

/** The handles that stand on no card: those in the case's title, and in its handovers. */
export function PersonalDetailsPanel({ theCase: { id, title } }: CaseProps): ReactNode {
  const packets = useJourney(id).data?.handovers.map(({ packet }) => packet);
  const ids = handlesIn(JSON.stringify([title, packets]));
  if (ids.length === 0) return null;
  return (
    <Section minor title="Personal details">
      <HandleButtons ids={ids} caseId={id} />
    </Section>
  );
}
