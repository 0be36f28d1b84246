import { createFileRoute } from '@tanstack/react-router';
import { ShapeListPage } from '#console/workspaces/gates/shapes/shape-list-page.tsx';

export const Route = createFileRoute('/_staff/gates/shapes/')({
  staticData: { tab: { of: 'Gates', label: 'Shapes', order: 3 } },
  component: ShapeListPage,
});
