import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { ProposePage } from '#console/workspaces/knowledge/propose-page.tsx';

export const Route = createFileRoute('/_staff/knowledge/propose')({
  validateSearch: searchParams({ entry: anyText, replace: anyText, domain: anyText }),
  component: ProposePage,
});
