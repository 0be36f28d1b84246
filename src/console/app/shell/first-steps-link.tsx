import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';

const Reminder = lazyComponent(
  () => import('#console/workspaces/control/first-steps/reminder.tsx'),
  'Reminder',
);

export function FirstStepsLink(): ReactNode {
  const { roles, mock } = useMe();
  return roles.includes('admin') && !mock && <Reminder />;
}
