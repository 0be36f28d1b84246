import { createFileRoute } from '@tanstack/react-router';
import { ChartColumn } from 'lucide-react';
import { MetricsPage } from '../../../workspaces/metrics/metrics-page.tsx';
import { readMetricsSearch } from '../../../workspaces/metrics/search.ts';

export const Route = createFileRoute('/_staff/metrics')({
  staticData: { workspace: { label: 'Metrics', icon: ChartColumn, key: 'm', order: 7 } },
  validateSearch: readMetricsSearch,
  component: MetricsPage,
});
