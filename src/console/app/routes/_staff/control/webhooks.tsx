import { createFileRoute } from '@tanstack/react-router';
import { WebhooksPage } from '#console/workspaces/control/webhooks/webhooks-page.tsx';

export const Route = createFileRoute('/_staff/control/webhooks')({
  staticData: { tab: { of: 'Control', label: 'Webhooks', order: 10 } },
  component: WebhooksPage,
});
