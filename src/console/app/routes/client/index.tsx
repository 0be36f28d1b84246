import { createFileRoute } from '@tanstack/react-router';
import { MyRequestsPage } from '#console/client/my-requests-page.tsx';

export const Route = createFileRoute('/client/')({ component: MyRequestsPage });
