import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { ProofPage } from '#console/workspaces/proof/proof-page.tsx';

export const Route = createFileRoute('/proof')({
  validateSearch: searchParams({ case: anyText }),
  component: ProofPage,
});
