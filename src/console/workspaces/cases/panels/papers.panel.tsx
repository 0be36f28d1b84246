import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { CaseSlot } from '../case-slots.ts';

export const slot: CaseSlot = {
  place: 'side',
  order: 50,
  Component: lazyComponent(() => import('#console/domain/papers/case-papers.tsx'), 'CasePapers'),
};
