import { Link } from '@tanstack/react-router';
import { keepPreviousData } from '@tanstack/react-query';
import { Download, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { Metrics } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { download } from '#console/ui/download.ts';
import { Menu } from '#console/ui/menu.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page, PageBody } from '#console/ui/page.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { figuresCsv, verdictsCsv } from './csv.ts';
import { FIGURE_KEYS, PANELS } from './figures.ts';
import { FilterBar } from './filter-bar.tsx';
import { formatDays } from './format.ts';
import { PanelCard } from './panel-card.tsx';
import { RecordsDialog } from './records-dialog.tsx';
import { route, useFilters } from './use-filters.ts';

const POLL_WHILE_BEHIND_MS = 1000;

const isBehind = (metrics?: Metrics): boolean =>
  metrics !== undefined && metrics.progress.projected < metrics.progress.records;

function Rebuild(): ReactNode {
  const command = useCommand('/metrics/rebuild');
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        icon={RefreshCw}
        disabledReason={useMissingRole('rebuildMetrics')}
        onClick={() => setAsking(true)}
      >
        Rebuild
      </Button>
      {isAsking && (
        <FormDialog
          title="Rebuild the metrics"
          description="Every figure is worked out again from the first record of the ledger. Work goes on meanwhile, and the figures are incomplete until it is done."
          command={command}
          submitLabel="Rebuild from record 1"
          onSubmit={async () => setAsking(!(await command.run({})))}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Export({ metrics, module = 'all' }: { metrics: Metrics | undefined; module?: string }): ReactNode {
  const disabledReason = metrics && !isBehind(metrics) ? undefined : 'The figures are not ready yet.';
  function save(name: string, write: typeof figuresCsv): void {
    if (metrics)
      download(`${name}-${module}-${metrics.total.from}-to-${metrics.total.to}.csv`, write(metrics, module));
  }
  return (
    <Menu
      label="Export CSV"
      items={[
        {
          label: `Figures by ${metrics?.grain ?? 'day'}`,
          disabledReason,
          onAction: () => save('metrics', figuresCsv),
        },
        { label: 'Verdicts per agent', disabledReason, onAction: () => save('verdicts', verdictsCsv) },
      ]}
    >
      <Download aria-hidden className="size-3.5" /> Export CSV
    </Menu>
  );
}

function Panels({ metrics, asTables }: { metrics: Metrics; asTables: boolean }): ReactNode {
  const { total, previous, grain, zone, progress } = metrics;
  const isApproximate = [total, previous].some(
    ({ cycle_time, gate_wait }) => cycle_time.approximate || gate_wait.approximate,
  );
  return (
    <PageBody>
      {isBehind(metrics) && (
        <Notice tone="warn" title="The figures are incomplete while they are being rebuilt">
          <ProgressBar label="Ledger records taken in" value={progress.projected} max={progress.records} />
        </Notice>
      )}
      {progress.unreadable > 0 && (
        <Notice tone="bad" title={`The figures leave out ${countOf(progress.unreadable, 'damaged record')}`}>
          <Link to="/control/ledger" className="link">
            Verify the ledger
          </Link>{' '}
          to find the first. Once it is mended, rebuild the figures.
        </Notice>
      )}
      <p className="-mb-2 text-muted">
        <span className="font-medium text-ink">{formatDays(total)}</span> by {grain} in{' '}
        {zone.replaceAll('_', ' ')} time, against {formatDays(previous)}. Any figure opens its records.
        {isApproximate && ' Those marked ≈ are within 5%.'}
      </p>
      <div className="@container">
        <div className="grid gap-4 @4xl:grid-cols-2">
          {PANELS.map((panel) => (
            <PanelCard key={panel.title} panel={panel} metrics={metrics} asTable={asTables} />
          ))}
        </div>
      </div>
    </PageBody>
  );
}

export function MetricsPage(): ReactNode {
  const search = route.useSearch();
  const filters = useFilters();
  const query = api.useQuery(
    'get',
    '/metrics',
    { params: { query: filters } },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => isBehind(state.data) && POLL_WHILE_BEHIND_MS,
    },
  );
  const figure = FIGURE_KEYS.find((key) => key === search.figure);
  return (
    <Page
      title="Metrics"
      actions={
        <>
          <Rebuild />
          <Export metrics={query.isPlaceholderData ? undefined : query.data} module={filters.module} />
        </>
      }
    >
      <FilterBar />
      <Loaded query={query}>
        {(metrics) => <Panels metrics={metrics} asTables={search.view === 'tables'} />}
      </Loaded>
      {figure && <RecordsDialog figure={figure} />}
    </Page>
  );
}
