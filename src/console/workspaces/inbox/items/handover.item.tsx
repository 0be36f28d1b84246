import { Forward } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { ItemViews } from '../item-views.ts';

const Detail = lazyComponent(() => import('#console/domain/handovers/handover-review.tsx'), 'HandoverReview');

export const views: ItemViews = { handover: { label: 'Handover', icon: Forward, Detail } };
