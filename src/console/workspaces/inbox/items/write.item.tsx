import { CircleHelp, Layers } from 'lucide-react';
import { BatchSequel, WriteSequel } from '#console/domain/writes/sequel.tsx';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import type { ItemViews } from './item-view.ts';

export const writeItems = {
  batch: {
    label: 'Batch',
    icon: Layers,
    Sequel: BatchSequel,
    Detail: lazyComponent(
      () => import('#console/domain/writes/batch-review.tsx'),
      'BatchReview',
      <Loading />,
    ),
  },
  write: {
    label: 'Unknown outcome',
    icon: CircleHelp,
    Sequel: WriteSequel,
    Detail: lazyComponent(
      () => import('#console/domain/writes/write-review.tsx'),
      'WriteReview',
      <Loading />,
    ),
  },
} satisfies ItemViews;
