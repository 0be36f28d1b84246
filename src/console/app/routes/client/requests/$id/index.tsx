import { createFileRoute } from '@tanstack/react-router';
import { RequestPage } from '#console/client/request-page.tsx';

export const Route = createFileRoute('/client/requests/$id/')({ component: RequestPage });
