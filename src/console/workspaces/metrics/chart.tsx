import type { ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { MetricFigures } from '#generated/api.ts';
import { Swatch } from './figure-link.tsx';
import { FIGURES, type Figure, type FigureKey, type Panel } from './figures.ts';
import { formatDays, formatFigure, formatTick, timeUnitFor } from './format.ts';
import { route, searchFor } from './use-filters.ts';

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } };

function Hover({ panel, bucket }: { panel: Panel; bucket: MetricFigures | undefined }): ReactNode {
  if (!bucket) return null;
  return (
    <div className="min-w-40 space-y-0.5 rounded-lg border bg-raised px-3 py-2 text-xs shadow-pop">
      <p className="font-medium">{formatDays(bucket)}</p>
      {panel.figures.map((key) => (
        <p key={key} className="flex items-center gap-1.5 text-muted">
          <Swatch colour={FIGURES[key].colour} /> {FIGURES[key].label}
          <span className="ml-auto pl-3 font-medium text-ink tabular-nums">
            {formatFigure(FIGURES[key], bucket)}
          </span>
        </p>
      ))}
    </div>
  );
}

/** Lengths of time are drawn in one unit, so that the axis has round numbers. */
function scaleOf(figures: Figure[], buckets: MetricFigures[]): [suffix: string, divisor: number] {
  const unit = figures[0]?.unit;
  if (unit !== 'seconds') return [unit === 'minutes' ? ' min' : '', 1];
  const [name, size] = timeUnitFor(
    Math.max(...figures.flatMap(({ valueIn }) => buckets.map((each) => valueIn(each) ?? 0))),
  );
  return [` ${name}`, size];
}

/** For the eye and the pointer. The table view gives the same to the keyboard and to screen readers. */
export function Chart({ panel, buckets }: { panel: Panel; buckets: MetricFigures[] }): ReactNode {
  const navigate = route.useNavigate();
  const drawn = panel.figures.filter((key) => FIGURES[key].colour);
  const [suffix, divisor] = scaleOf(
    drawn.map((key) => FIGURES[key]),
    buckets,
  );
  const data = buckets.map((bucket) => {
    const values = drawn.map((key) => [key, FIGURES[key].valueIn(bucket)] as const);
    return {
      day: bucket.from,
      ...Object.fromEntries(values.map(([key, value]) => [key, value && value / divisor])),
    };
  });

  function open(figure: FigureKey | undefined, day: unknown): void {
    const within = buckets.find(({ from }) => from === day);
    if (figure && within)
      void navigate({ search: (search) => ({ ...search, ...searchFor({ figure, within }) }) });
  }

  return (
    <div
      role="img"
      aria-label={`Chart of ${panel.title.toLowerCase()}. The table view has its values.`}
      className="h-44 **:outline-none"
    >
      <ComposedChart
        responsive
        width="100%"
        height="100%"
        data={data}
        accessibilityLayer={false}
        barGap={1}
        margin={{ top: 6, right: 8 }}
        style={{ cursor: 'pointer' }}
        onClick={({ activeLabel }) => open(panel.figures[0], activeLabel)}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="day"
          scale="band"
          tickFormatter={formatTick}
          minTickGap={28}
          height={24}
          tickMargin={4}
          interval="equidistantPreserveStart"
        />
        <YAxis
          {...AXIS}
          width={suffix ? 54 : 36}
          allowDecimals={false}
          tickFormatter={(value: number) => `${value.toLocaleString()}${suffix}`.replace(' ', '\u00A0')}
        />
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          content={({ label }) => <Hover panel={panel} bucket={buckets.find(({ from }) => from === label)} />}
        />
        {panel.chart === 'lines'
          ? drawn
              .toReversed()
              .map((key) => (
                <Line
                  key={key}
                  dataKey={key}
                  connectNulls
                  isAnimationActive={false}
                  stroke={FIGURES[key].colour}
                  strokeWidth={1.5}
                  dot={{ r: 2, fill: FIGURES[key].colour }}
                />
              ))
          : drawn.map((key) => (
              <Bar
                key={key}
                dataKey={key}
                stackId={panel.chart === 'stack' ? 'all' : undefined}
                isAnimationActive={false}
                maxBarSize={28}
                fill={FIGURES[key].colour}
                onClick={(bar, _index, event) => {
                  event.stopPropagation();
                  open(key, (bar.payload as { day: string }).day);
                }}
              />
            ))}
      </ComposedChart>
    </div>
  );
}
