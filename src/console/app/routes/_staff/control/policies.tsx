import { createFileRoute } from '@tanstack/react-router';
import { PoliciesPage } from '#console/workspaces/control/policies/policies-page.tsx';

export const Route = createFileRoute('/_staff/control/policies')({
  staticData: { tab: { of: 'Control', label: 'Policies', order: 5 } },
  component: PoliciesPage,
});
