import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseSlot } from '../case-slots.ts';

export const slot: CaseSlot = {
  place: 'side',
  order: 20,
  Component: lazyComponent(() => import('../claim/verdict-panel.tsx'), 'VerdictPanel'),
};
