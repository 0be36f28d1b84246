import { BookOpen } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import type { ItemViews } from './item-view.ts';

const Detail = lazyComponent(
  () => import('#console/domain/knowledge/proposal-review.tsx'),
  'ProposalReview',
  <Loading />,
);

export const knowledgeItems = {
  knowledge: { label: 'Knowledge', icon: BookOpen, Detail },
} satisfies ItemViews;
