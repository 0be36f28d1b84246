import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import type { CardViews } from './card-view.ts';

export const writeCards = {
  write: {
    filter: 'Writes',
    verb: ({ payload }) =>
      payload.outcome ? `recorded the outcome of ${payload.write_id}` : 'proposed a write',
    Body: lazyComponent(() => import('./write-card-body.tsx'), 'WriteCardBody', <Loading lines={2} />),
  },
} satisfies CardViews;
