import { createFileRoute } from '@tanstack/react-router';
import { BatchListPage } from '#console/workspaces/gates/batches/batch-list-page.tsx';

export const Route = createFileRoute('/_staff/gates/batches/')({
  staticData: { tab: { of: 'Gates', label: 'Batches', order: 2 } },
  component: BatchListPage,
});
