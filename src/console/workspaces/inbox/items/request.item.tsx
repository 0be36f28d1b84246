import { Mail } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { ItemViews } from './item-view.ts';

const Detail = lazyComponent(() => import('#console/domain/requests/request-review.tsx'), 'RequestReview');

export const requestItems = { request: { label: 'From a customer', icon: Mail, Detail } } satisfies ItemViews;
