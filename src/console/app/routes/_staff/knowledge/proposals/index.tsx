import { createFileRoute } from '@tanstack/react-router';
import { oneOf, searchParams } from '../../../../../ui/search-params.ts';
import { ProposalList } from '../../../../../workspaces/knowledge/proposal-list.tsx';

export const Route = createFileRoute('/_staff/knowledge/proposals/')({
  validateSearch: searchParams({ show: oneOf(['all']) }),
  component: ProposalList,
});
