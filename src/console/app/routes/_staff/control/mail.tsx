import { createFileRoute } from '@tanstack/react-router';
import { MailPage } from '#console/workspaces/control/mail-page.tsx';
export const Route = createFileRoute('/_staff/control/mail')({
  staticData: { tab: { of: 'Control', label: 'Mail', order: 11 } },
  component: MailPage,
});
