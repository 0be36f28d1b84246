import { toCsv } from '#core/text/csv.ts';
import type { Metrics } from '#generated/api.ts';
import { countIn, FIGURES, VERDICT_KEYS, type Figure } from './figures.ts';

export function figuresCsv({ buckets, total, zone }: Metrics, module: string): string {
  const figures = Object.values<Figure>(FIGURES);
  const headings = figures.map(({ name, unit }) => (unit === 'count' ? name : `${name} (${unit})`));
  return toCsv([
    ['Row', 'From', 'To', 'Time zone', 'Module', ...headings, 'Percentiles are approximate'],
    ...[...buckets, total].map((each) => [
      ...[each === total ? 'Whole period' : 'Part', each.from, each.to, zone, module],
      ...figures.map(({ valueIn }) => valueIn(each)),
      figures.some(({ isApproximate }) => isApproximate?.(each)),
    ]),
  ]);
}

export function verdictsCsv({ agents, total, zone }: Metrics, module: string): string {
  return toCsv([
    ['Agent', 'From', 'To', 'Time zone', 'Module', ...VERDICT_KEYS.map((key) => FIGURES[key].name)],
    ...agents.map(({ agent, counts }) => [
      agent.name,
      total.from,
      total.to,
      zone,
      module,
      ...VERDICT_KEYS.map((key) => countIn(counts, key)),
    ]),
  ]);
}
