import { createFileRoute } from '@tanstack/react-router';
import { ExceptionPage } from '#console/workspaces/control/exceptions/exception-page.tsx';

export const Route = createFileRoute('/_staff/control/exceptions/$id')({
  component: ExceptionPage,
});
