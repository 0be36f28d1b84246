import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { EntryList } from '#console/workspaces/knowledge/entry-list.tsx';

export const Route = createFileRoute('/_staff/knowledge/')({
  validateSearch: searchParams({ q: anyText, domain: anyText }),
  component: EntryList,
});
