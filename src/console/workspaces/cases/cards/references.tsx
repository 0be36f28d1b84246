import type { ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { handlesIn } from '#core/text/handles.ts';
import type { Card } from '#generated/api.ts';

const PaperLink = lazyComponent(() => import('#console/domain/papers/paper-link.tsx'), 'PaperLink');
const HandleButtons = lazyComponent(
  () => import('#console/domain/papers/handle-button.tsx'),
  'HandleButtons',
);

/** The papers that a card refers to, and the handles in its text. */
export function References({ card }: { card: Card }): ReactNode {
  const refs = ('refs' in card && card.refs) || [];
  const handles = handlesIn(JSON.stringify(card.payload));
  return (
    <>
      {refs.length > 0 && (
        <div className="flex flex-wrap gap-1.5">
          {refs.map((ref, index) => (
            <PaperLink key={index} {...ref} />
          ))}
        </div>
      )}
      {handles.length > 0 && <HandleButtons ids={handles} caseId={card.case_id} />}
    </>
  );
}
