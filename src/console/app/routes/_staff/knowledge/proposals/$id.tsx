import { createFileRoute } from '@tanstack/react-router';
import { ProposalPage } from '#console/workspaces/knowledge/proposal-page.tsx';

export const Route = createFileRoute('/_staff/knowledge/proposals/$id')({
  component: ProposalPage,
});
