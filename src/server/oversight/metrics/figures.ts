import { FIRST_ANSWERS, GATE_DECISIONS, shareOf } from '#core/ledger/measures.ts';
import type { AgentVerdicts, MetricCounts, MetricFigures, MetricSpread, Module } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { modulesAsked } from '#server/platform/modules.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { bucketsOf, endMs, grainFor, periodBefore, periodOf, startMs, type Period } from './periods.ts';
import { catchUpToRead } from './projection.ts';
import { totalsBefore } from './running-totals.ts';
import {
  addTotals,
  DURATIONS,
  percentile,
  sizeOf,
  valueInHistogram,
  type Duration,
  type Totals,
} from './totals.ts';

/** Up to this many durations in a period, they are read one by one and their percentiles are exact. */
const MOST_EXACT = 2000;

interface Slice {
  period: Period;
  fromMs: number;
  untilMs: number;
  totals: Totals;
}

type Spreads = Record<Duration, (slice: Slice) => MetricSpread>;

const NOT_COUNTS = new Set([...Object.keys(DURATIONS), 'predicted_minutes', 'actual_seconds']);

function spread(size: number, valueAt: (rank: number) => number, approximate: boolean): MetricSpread {
  const median = percentile(0.5, size, valueAt);
  const p95 = percentile(0.95, size, valueAt);
  return { median, p95, approximate };
}

/** Gives the spread of a duration in any part of `whole`. */
async function spreadsWithin(
  db: Database,
  modules: readonly Module[],
  whole: Slice,
  duration: Duration,
): Promise<Spreads[Duration]> {
  if (sizeOf(whole.totals[duration]) > MOST_EXACT) {
    return ({ totals: { [duration]: histogram = [] } }) =>
      spread(sizeOf(histogram), (rank) => valueInHistogram(histogram, rank), true);
  }
  const samples = await db
    .selectFrom('metric_facts')
    .select(['at_ms', 'seconds'])
    .where('measure', 'in', DURATIONS[duration])
    .where('module', 'in', modules)
    .where('at_ms', '>=', whole.fromMs)
    .where('at_ms', '<', whole.untilMs)
    .where('seconds', 'is not', null)
    .orderBy('seconds')
    .execute();
  return ({ fromMs, untilMs }) => {
    const sorted = samples.filter(({ at_ms }) => at_ms >= fromMs && at_ms < untilMs);
    return spread(sorted.length, (rank) => sorted[rank]?.seconds ?? 0, false);
  };
}

/** The counts of each agent, and under the empty name those of everyone. */
function countsByAgent(totals: Totals): Map<string, MetricCounts> {
  const counts = new Map<string, MetricCounts>();
  for (const [series, [count]] of Object.entries(totals)) {
    if (!count || NOT_COUNTS.has(series)) continue;
    const [measure = '', agentId = ''] = series.split(' ');
    counts.set(agentId, { ...counts.get(agentId), [measure]: count });
  }
  return counts;
}

function figuresOf(slice: Slice, spreads: Spreads): MetricFigures {
  const { period, totals } = slice;
  const counts = countsByAgent(totals).get('') ?? {};
  const meanOf = (sum = 0): number | null =>
    counts.estimate ? Math.round((sum / counts.estimate) * 10) / 10 : null;
  return {
    from: period.first.toString(),
    to: period.last.toString(),
    counts,
    cycle_time: spreads.cycle_time(slice),
    gate_wait: spreads.gate_wait(slice),
    approval_rate: shareOf(counts, 'gate_approved', GATE_DECISIONS),
    first_time_acceptance: shareOf(counts, 'first_accepted', FIRST_ANSWERS),
    predicted_minutes: meanOf(totals.predicted_minutes?.[0]),
    actual_minutes: meanOf((totals.actual_seconds?.[0] ?? 0) / 60),
  };
}

async function verdictsByAgent(db: Database, totals: Totals): Promise<AgentVerdicts[]> {
  const counts = countsByAgent(totals);
  counts.delete('');
  const actor = await actorsOf(db, [...counts.keys()]);
  return [...counts]
    .map(([id, counts]) => ({ agent: actor(id), counts }))
    .sort((a, b) => a.agent.name.localeCompare(b.agent.name));
}

export const getMetrics = query('getMetrics', async (reader, { query: asked }) => {
  const { db, now, services } = reader;
  const period = periodOf(asked, now);
  const grain = asked.grain ?? grainFor(period);
  const modules = await modulesAsked(reader, asked.module);
  const before = periodBefore(period);
  const buckets = bucketsOf(period, grain);
  const progress = await catchUpToRead(services);

  const edges = [...[before, ...buckets].map(({ first, zone }) => startMs(first, zone)), endMs(period)];
  const running = await totalsBefore(db, modules, edges);
  const between = (period: Period, from: number, until: number): Slice => ({
    period,
    fromMs: edges[from] ?? 0,
    untilMs: edges[until] ?? 0,
    totals: addTotals(addTotals({}, running[until] ?? {}), running[from] ?? {}, -1),
  });
  const spreadsOf = async (whole: Slice): Promise<Spreads> => ({
    cycle_time: await spreadsWithin(db, modules, whole, 'cycle_time'),
    gate_wait: await spreadsWithin(db, modules, whole, 'gate_wait'),
  });

  const previous = between(before, 0, 1);
  const total = between(period, 1, edges.length - 1);
  const spreads = await spreadsOf(total);
  return {
    zone: asked.zone?.trim() ?? period.zone,
    grain,
    total: figuresOf(total, spreads),
    previous: figuresOf(previous, await spreadsOf(previous)),
    buckets: buckets.map((bucket, index) => figuresOf(between(bucket, index + 1, index + 2), spreads)),
    agents: await verdictsByAgent(db, total.totals),
    progress,
  };
});
