import { createFileRoute } from '@tanstack/react-router';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';
import { WriteLogPage } from '#console/workspaces/gates/writes/write-log-page.tsx';

export const Route = createFileRoute('/_staff/gates/writes/')({
  staticData: { tab: { of: 'Gates', label: 'Write log', order: 4 } },
  validateSearch: searchParams({
    show: oneOf(['pending', 'landed', 'stopped']),
    table: anyText,
    key: anyText,
  }),
  component: WriteLogPage,
});
