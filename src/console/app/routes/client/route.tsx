import { createFileRoute } from '@tanstack/react-router';
import { ClientArea } from '../../shell/client-area.tsx';

export const Route = createFileRoute('/client')({ component: ClientArea });
