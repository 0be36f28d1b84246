import { createFileRoute } from '@tanstack/react-router';
import { TeamsPage } from '#console/workspaces/control/teams/teams-page.tsx';
export const Route = createFileRoute('/_staff/control/teams')({
  staticData: { tab: { of: 'Control', label: 'Teams', order: 9 } },
  component: TeamsPage,
});
