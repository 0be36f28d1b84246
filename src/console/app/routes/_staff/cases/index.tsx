import { createFileRoute } from '@tanstack/react-router';
import { Layers } from 'lucide-react';
import { ActiveCaseCount } from '#console/app/shell/counts.tsx';
import { moduleKey } from '#console/domain/cases/modules.ts';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';
import { CaseListPage } from '#console/workspaces/cases/list/case-list-page.tsx';

export const Route = createFileRoute('/_staff/cases/')({
  staticData: {
    workspace: { label: 'Cases', icon: Layers, key: 'c', order: 2, finds: 'case', count: ActiveCaseCount },
  },
  validateSearch: searchParams({
    q: anyText,
    show: oneOf(['active', 'ended']),
    module: moduleKey,
    owner: anyText,
    customer: anyText,
    team: anyText,
  }),
  component: CaseListPage,
});
