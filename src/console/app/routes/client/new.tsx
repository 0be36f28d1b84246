import { createFileRoute } from '@tanstack/react-router';
import { NewRequestPage } from '#console/client/new-request-page.tsx';

export const Route = createFileRoute('/client/new')({ component: NewRequestPage });
