import { createFileRoute } from '@tanstack/react-router';
import { ExceptionListPage } from '#console/workspaces/control/exceptions/exception-list-page.tsx';

export const Route = createFileRoute('/_staff/control/exceptions/')({
  staticData: { tab: { of: 'Control', label: 'Exceptions', order: 6 } },
  component: ExceptionListPage,
});
