import type { Metrics } from '../../../generated/api.ts';
import { countIn, FIGURES, VERDICT_KEYS, type Figure } from './figures.ts';

type Cell = string | number | boolean | null;

/** A spreadsheet runs text that starts like a formula, even in quotes. An apostrophe keeps it text. */
function toField(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/.test(cell) ? `'${cell}` : cell;
  return `"${text.replaceAll('"', '""')}"`;
}

/** With a byte-order mark, without which Excel would not read it as UTF-8. */
export function toCsv(rows: Cell[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(toField).join(',')}\r\n`).join('')}`;
}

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
