import { Mail } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { ItemViews } from '../item-views.ts';

const Detail = lazyComponent(() => import('#console/domain/requests/request-review.tsx'), 'RequestReview');

export const views: ItemViews = { request: { label: 'From a customer', icon: Mail, Detail } };
