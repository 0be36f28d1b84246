import { createFileRoute } from '@tanstack/react-router';
import { oneOf, searchParams } from '#console/ui/search-params.ts';
import { ProposalList } from '#console/workspaces/knowledge/proposal-list.tsx';

export const Route = createFileRoute('/_staff/knowledge/proposals/')({
  validateSearch: searchParams({ show: oneOf(['all']) }),
  component: ProposalList,
});
