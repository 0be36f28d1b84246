import { createFileRoute } from '@tanstack/react-router';
import { EntryPage } from '#console/workspaces/control/register/entry-page.tsx';

export const Route = createFileRoute('/_staff/control/register/$id')({
  component: EntryPage,
});
