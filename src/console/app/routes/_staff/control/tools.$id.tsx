import { createFileRoute } from '@tanstack/react-router';
import { ToolsPage } from '#console/workspaces/control/tools/tools-page.tsx';

export const Route = createFileRoute('/_staff/control/tools/$id')({
  component: ToolsPage,
});
