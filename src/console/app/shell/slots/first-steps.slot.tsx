import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import type { ShellSlot } from '../shell-slots.ts';

const Reminder = lazyComponent(() => import('#console/workspaces/first-steps/reminder.tsx'), 'Reminder');

function ForAdmins(): ReactNode {
  const { roles, mock } = useMe();
  return roles.includes('admin') && !mock && <Reminder />;
}

export const slot: ShellSlot = { place: 'sidebar', order: 10, Component: ForAdmins };
