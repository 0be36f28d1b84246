import { createFileRoute } from '@tanstack/react-router';
import { Stamp } from 'lucide-react';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';
import { GateListPage } from '#console/workspaces/gates/gate-list-page.tsx';
import { OpenGateCount } from '#console/app/shell/counts.tsx';

export const Route = createFileRoute('/_staff/gates/')({
  staticData: {
    workspace: { label: 'Gates', icon: Stamp, key: 'g', order: 3, finds: 'gate', count: OpenGateCount },
    tab: { of: 'Gates', label: 'Gates', order: 1 },
  },
  validateSearch: searchParams({ q: anyText, show: oneOf(['open', 'past']) }),
  component: GateListPage,
});
