import { createFileRoute } from '@tanstack/react-router';
import { Files } from 'lucide-react';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';
import { PaperListPage } from '#console/workspaces/papers/paper-list-page.tsx';

export const Route = createFileRoute('/_staff/papers/')({
  staticData: { workspace: { label: 'Papers', icon: Files, key: 'p', order: 4, finds: 'paper' } },
  validateSearch: searchParams({
    q: anyText,
    case: anyText,
    format: oneOf(['json', 'markdown', 'text', 'image', 'file']),
  }),
  component: PaperListPage,
});
