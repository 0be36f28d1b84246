import { createFileRoute } from '@tanstack/react-router';
import { RegisterPage } from '#console/workspaces/control/register/register-page.tsx';

export const Route = createFileRoute('/_staff/control/register/')({
  staticData: { tab: { of: 'Control', label: 'N-12 register', order: 7 } },
  component: RegisterPage,
});
