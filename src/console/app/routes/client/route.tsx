import { createFileRoute } from '@tanstack/react-router';
import { ClientArea } from '#console/app/shell/client-area.tsx';

export const Route = createFileRoute('/client')({ component: ClientArea });
