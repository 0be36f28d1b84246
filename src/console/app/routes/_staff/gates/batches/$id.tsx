import { createFileRoute } from '@tanstack/react-router';
import { BatchPage } from '#console/workspaces/gates/batches/batch-page.tsx';

export const Route = createFileRoute('/_staff/gates/batches/$id')({ component: BatchPage });
