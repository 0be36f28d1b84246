import { createFileRoute } from '@tanstack/react-router';
import { AcceptancePage } from '#console/client/acceptance-page.tsx';

export const Route = createFileRoute('/client/requests/$id/acceptance')({ component: AcceptancePage });
