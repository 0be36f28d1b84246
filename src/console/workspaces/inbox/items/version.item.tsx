import { FlaskConical } from 'lucide-react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loading } from '#console/ui/states.tsx';
import type { ItemViews } from './item-view.ts';

const Detail = lazyComponent(
  () => import('#console/domain/studio/version-review.tsx'),
  'VersionReview',
  <Loading />,
);

export const versionItems = {
  version: { label: 'Studio version', icon: FlaskConical, Detail },
} satisfies ItemViews;
