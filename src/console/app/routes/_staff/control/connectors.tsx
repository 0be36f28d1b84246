import { createFileRoute } from '@tanstack/react-router';
import { ConnectorsPage } from '#console/workspaces/control/connectors/connectors-page.tsx';

export const Route = createFileRoute('/_staff/control/connectors')({
  staticData: { tab: { of: 'Control', label: 'Connectors', order: 4 } },
  component: ConnectorsPage,
});
