import { useId, type ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import type { MetricFigures, Metrics } from '#generated/api.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { BareTable, type Column } from '#console/ui/table.tsx';
import { AgentVerdictTable } from './agent-verdicts.tsx';
import { FigureLink, Swatch } from './figure-link.tsx';
import { countIn, FIGURES, type FigureKey, type Panel } from './figures.ts';
import { formatDays, formatFigure } from './format.ts';

const Chart = lazyComponent(() => import('./chart.tsx'), 'Chart', <div className="h-44" />);

function Headline({
  figure,
  metrics: { total, previous },
}: {
  figure: FigureKey;
  metrics: Metrics;
}): ReactNode {
  const { label, name, colour } = FIGURES[figure];
  const [now, before] = [total, previous].map((each) => formatFigure(FIGURES[figure], each));
  return (
    <FigureLink
      figure={figure}
      aria-label={`${name}: ${now}. The period before: ${before}`}
      className="rounded-md px-2 py-1 hover:bg-hover"
    >
      <span className="flex items-center gap-1.5 text-xs text-muted">
        <Swatch colour={colour} />
        {label}
      </span>
      <span className="block text-xl font-semibold tracking-tight tabular-nums">{now}</span>
      <span className="block min-h-4 text-xs text-muted tabular-nums">
        {Object.values(previous.counts).some(Boolean) &&
          FIGURES[figure].valueIn(previous) !== null &&
          `was ${before}`}
      </span>
    </FigureLink>
  );
}

function BucketTable({ panel, metrics: { buckets, grain } }: PanelProps): ReactNode {
  const columns: Column<MetricFigures>[] = [
    { header: labelOf(grain), className: 'whitespace-nowrap', cell: formatDays },
    ...panel.figures.map((key) => ({
      header: FIGURES[key].label,
      className: 'px-1! text-right whitespace-nowrap last:pr-3!',
      cell(bucket: MetricFigures) {
        const text = formatFigure(FIGURES[key], bucket);
        if (countIn(bucket.counts, key) === 0) return <span className="pl-4 text-muted">{text}</span>;
        return (
          <FigureLink figure={key} within={bucket} className="link inline-block pl-4">
            {text}
          </FigureLink>
        );
      },
    })),
  ];
  return (
    <div tabIndex={0} className="relative box max-h-72 scroll-pt-10 overflow-auto">
      <BareTable
        label={panel.title}
        columns={columns}
        rows={buckets.toReversed()}
        rowKey={({ from }) => from}
      />
    </div>
  );
}

interface PanelProps {
  panel: Panel;
  metrics: Metrics;
  asTable?: boolean;
}

function Detail({ panel, metrics, asTable }: PanelProps): ReactNode {
  if (panel.figures.every((key) => countIn(metrics.total.counts, key) === 0))
    return (
      <p className="flex min-h-44 flex-1 items-center justify-center rounded-lg bg-sunken text-muted">
        Nothing was recorded in this period.
      </p>
    );
  if (panel.chart === 'agents') return <AgentVerdictTable agents={metrics.agents} />;
  return asTable ? (
    <BucketTable panel={panel} metrics={metrics} />
  ) : (
    <Chart panel={panel} buckets={metrics.buckets} />
  );
}

export function PanelCard(props: PanelProps): ReactNode {
  const { panel, metrics } = props;
  const id = useId();
  return (
    <section aria-labelledby={id} className="box flex min-w-0 flex-col gap-2 p-4">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 id={id} className="text-base font-semibold">
          {panel.title}
        </h2>
        <p className="text-muted">{panel.about}</p>
      </div>
      <div className="-mx-2 flex flex-wrap gap-x-1">
        {panel.figures.map((key) => (
          <Headline key={key} figure={key} metrics={metrics} />
        ))}
      </div>
      <Detail {...props} />
    </section>
  );
}
