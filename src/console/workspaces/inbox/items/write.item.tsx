import { CircleHelp, Layers } from 'lucide-react';
import { BatchSequel, WriteSequel } from '../../../domain/writes/sequel.tsx';
import { lazyComponent } from '../../../ui/lazy-component.tsx';
import { Loading } from '../../../ui/states.tsx';
import type { ItemViews } from '../item-views.ts';

export const views: ItemViews = {
  batch: {
    label: 'Batch',
    icon: Layers,
    Sequel: BatchSequel,
    Detail: lazyComponent(
      () => import('../../../domain/writes/batch-review.tsx'),
      'BatchReview',
      <Loading />,
    ),
  },
  write: {
    label: 'Unknown outcome',
    icon: CircleHelp,
    Sequel: WriteSequel,
    Detail: lazyComponent(
      () => import('../../../domain/writes/write-review.tsx'),
      'WriteReview',
      <Loading />,
    ),
  },
};
