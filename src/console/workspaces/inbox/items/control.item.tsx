import { ClipboardCheck, ShieldOff } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import type { ItemViews } from './item-view.ts';

export const controlItems = {
  exception: {
    label: 'Exception',
    icon: ShieldOff,
    Detail: lazyComponent(
      () => import('#console/domain/control/exception-review.tsx'),
      'ExceptionReview',
      <Loading />,
    ),
  },
  register_review: {
    label: 'Overdue review',
    icon: ClipboardCheck,
    Detail: lazyComponent(
      () => import('#console/domain/control/entry-review.tsx'),
      'EntryReview',
      <Loading />,
    ),
  },
} satisfies ItemViews;
