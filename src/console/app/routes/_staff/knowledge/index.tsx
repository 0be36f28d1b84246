import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '../../../../ui/search-params.ts';
import { EntryList } from '../../../../workspaces/knowledge/entry-list.tsx';

export const Route = createFileRoute('/_staff/knowledge/')({
  validateSearch: searchParams({ q: anyText, domain: anyText }),
  component: EntryList,
});
