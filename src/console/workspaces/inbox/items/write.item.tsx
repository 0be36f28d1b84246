import { CircleHelp, Layers } from 'lucide-react';
import { lazyComponent } from '../../../ui/lazy-component.tsx';
import { Loading } from '../../../ui/states.tsx';
import type { ItemViews } from '../item-views.ts';

export const views: ItemViews = {
  batch: {
    label: 'Batch',
    icon: Layers,
    Detail: lazyComponent(
      () => import('../../../domain/writes/batch-review.tsx'),
      'BatchReview',
      <Loading />,
    ),
  },
  write: {
    label: 'Unknown outcome',
    icon: CircleHelp,
    Detail: lazyComponent(
      () => import('../../../domain/writes/write-review.tsx'),
      'WriteReview',
      <Loading />,
    ),
  },
};
