import { createFileRoute } from '@tanstack/react-router';
import { ConnectPage } from '#console/workspaces/control/connect/connect-page.tsx';

export const Route = createFileRoute('/_staff/control/connect')({
  component: ConnectPage,
});
