import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseSlot } from '../case-slots.ts';

const RequestPanel = lazyComponent(() => import('../request/request-panel.tsx'), 'RequestPanel');

export const slot: CaseSlot = {
  place: 'side',
  order: 25,
  Component: ({ theCase }) => theCase.customer && <RequestPanel theCase={theCase} />,
};
