import { createFileRoute } from '@tanstack/react-router';
import { WritePage } from '#console/workspaces/gates/writes/write-page.tsx';

export const Route = createFileRoute('/_staff/gates/writes/$id')({ component: WritePage });
