import type { ReactNode } from 'react';
import { useMe } from '../../../api/me.ts';
import { lazyComponent } from '../../../ui/lazy-component.tsx';
import type { ShellSlot } from '../shell-slots.ts';

const Reminder = lazyComponent(() => import('../../../workspaces/first-steps/reminder.tsx'), 'Reminder');

function ForAdmins(): ReactNode {
  const { roles, mock } = useMe();
  return roles.includes('admin') && !mock && <Reminder />;
}

export const slot: ShellSlot = { place: 'sidebar', order: 10, Component: ForAdmins };
