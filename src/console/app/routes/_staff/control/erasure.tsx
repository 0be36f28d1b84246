import { createFileRoute } from '@tanstack/react-router';
import { ErasurePage } from '#console/workspaces/control/erasure/erasure-page.tsx';
export const Route = createFileRoute('/_staff/control/erasure')({
  staticData: { tab: { of: 'Control', label: 'Erasure', order: 12 } },
  component: ErasurePage,
});
