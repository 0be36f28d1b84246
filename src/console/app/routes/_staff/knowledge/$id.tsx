import { createFileRoute } from '@tanstack/react-router';
import { oneOf, searchParams } from '#console/ui/search-params.ts';
import { EntryPage } from '#console/workspaces/knowledge/entry-page.tsx';

export const Route = createFileRoute('/_staff/knowledge/$id')({
  validateSearch: searchParams({ view: oneOf(['history']) }),
  component: EntryPage,
});
