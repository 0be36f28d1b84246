import { createFileRoute } from '@tanstack/react-router';
import { HolderPage } from '#console/workspaces/control/people/holder-page.tsx';

export const Route = createFileRoute('/_staff/control/people/$id')({
  component: HolderPage,
});
