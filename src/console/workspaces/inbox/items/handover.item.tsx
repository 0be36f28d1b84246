import { Forward } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { ItemViews } from './item-view.ts';

const Detail = lazyComponent(() => import('#console/domain/handovers/handover-review.tsx'), 'HandoverReview');

export const handoverItems = { handover: { label: 'Handover', icon: Forward, Detail } } satisfies ItemViews;
