import { createFileRoute } from '@tanstack/react-router';
import { ShapePage } from '#console/workspaces/gates/shapes/shape-page.tsx';

export const Route = createFileRoute('/_staff/gates/shapes/$id')({ component: ShapePage });
