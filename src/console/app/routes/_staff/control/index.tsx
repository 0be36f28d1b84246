import { createFileRoute } from '@tanstack/react-router';
import { ShieldCheck } from 'lucide-react';
import { KillSwitchPage } from '#console/workspaces/control/kill-switch-page.tsx';

export const Route = createFileRoute('/_staff/control/')({
  staticData: {
    workspace: { label: 'Control', icon: ShieldCheck, key: 'o', order: 8 },
    tab: { of: 'Control', label: 'Kill switch', order: 1 },
  },
  component: KillSwitchPage,
});
