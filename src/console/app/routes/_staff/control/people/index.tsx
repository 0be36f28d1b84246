import { createFileRoute } from '@tanstack/react-router';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';
import { PeoplePage } from '#console/workspaces/control/people/people-page.tsx';

export const Route = createFileRoute('/_staff/control/people/')({
  staticData: { tab: { of: 'Control', label: 'People', order: 8 } },
  validateSearch: searchParams({ q: anyText, group: oneOf(['customers', 'machines']) }),
  component: PeoplePage,
});
