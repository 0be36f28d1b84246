import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { useGuidePlace } from './guide-place.ts';

const GuideBar = lazyComponent(() => import('./guide-bar.tsx'), 'GuideBar');

export function Guide(): ReactNode {
  const place = useGuidePlace();
  return useMe().mock && place !== 'dismissed' && <GuideBar place={place} />;
}
