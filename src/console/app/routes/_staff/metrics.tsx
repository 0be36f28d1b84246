import { createFileRoute } from '@tanstack/react-router';
import { ChartColumn } from 'lucide-react';
import { MetricsPage } from '#console/workspaces/metrics/metrics-page.tsx';
import { readMetricsSearch } from '#console/workspaces/metrics/search.ts';

export const Route = createFileRoute('/_staff/metrics')({
  staticData: { workspace: { label: 'Metrics', icon: ChartColumn, key: 'm', order: 7 } },
  validateSearch: readMetricsSearch,
  component: MetricsPage,
});
