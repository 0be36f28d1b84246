import { createFileRoute } from '@tanstack/react-router';
import { oneOf, searchParams } from '../../../../ui/search-params.ts';
import { EntryPage } from '../../../../workspaces/knowledge/entry-page.tsx';

export const Route = createFileRoute('/_staff/knowledge/$id')({
  validateSearch: searchParams({ view: oneOf(['history']) }),
  component: EntryPage,
});
