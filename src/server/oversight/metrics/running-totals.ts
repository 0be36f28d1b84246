import { sql } from 'kysely';
import type { Module } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { Tally } from './facts.ts';
import { addFact, addTotals, type Totals } from './totals.ts';

/** Midnight falls on a quarter of an hour of UTC in every time zone. */
const QUARTER_MS = 900_000;

const quarterOf = (atMs: number): number => Math.floor(atMs / QUARTER_MS);
const parseTotals = (text: string | null): Totals => JSON.parse(text ?? '{}') as Totals;

/** For each time, all that the modules had counted before it. One index look-up each, however long the ledger. */
export async function totalsBefore(
  db: Database,
  modules: readonly Module[],
  timesMs: number[],
): Promise<Totals[]> {
  const edges = timesMs.map((atMs, place) => sql`(${sql.lit(place)}, cast(${quarterOf(atMs)} as bigint))`);
  const lookUps = modules.map(
    (
      module,
      index,
    ) => sql`(select totals from metric_totals where module = ${module} and quarter < edges.quarter
      order by quarter desc limit 1) as ${sql.id(`module_${index}`)}`,
  );
  const { rows } = await sql<Record<string, string | null>>`
    with edges (place, quarter) as (values ${sql.join(edges)})
    select ${sql.join(lookUps)} from edges order by place`.execute(db);
  return rows.map((row) =>
    modules
      .map((_, index) => parseTotals(row[`module_${index}`] ?? null))
      .reduce((sum, each) => addTotals(sum, each)),
  );
}

function changesByQuarter({ counted, uncounted }: Tally, module: Module): Map<number, Totals> {
  const changes = new Map<number, Totals>();
  for (const [facts, sign] of [
    [counted, 1],
    [uncounted, -1],
  ] as const) {
    for (const fact of facts.filter((each) => each.module === module)) {
      const change = changes.get(quarterOf(fact.at_ms)) ?? {};
      addFact(change, fact, sign);
      changes.set(quarterOf(fact.at_ms), change);
    }
  }
  return changes;
}

/** A change mostly falls in the last quarter. One that falls earlier is carried through all that follow it. */
async function applyChanges(db: Database, module: Module, changes: Map<number, Totals>): Promise<void> {
  const first = Math.min(...changes.keys());
  let [before = {}] = await totalsBefore(db, [module], [first * QUARTER_MS]);
  const rows = await db
    .selectFrom('metric_totals')
    .select(['quarter', 'totals'])
    .where('module', '=', module)
    .where('quarter', '>=', first)
    .execute();
  const stored = new Map(rows.map(({ quarter, totals }) => [quarter, totals]));
  const carried: Totals = {};
  for (const quarter of [...new Set([...stored.keys(), ...changes.keys()])].sort((a, b) => a - b)) {
    const text = stored.get(quarter);
    if (text) before = parseTotals(text);
    addTotals(carried, changes.get(quarter) ?? {});
    const totals = JSON.stringify(addTotals(addTotals({}, before), carried));
    await db
      .insertInto('metric_totals')
      .values({ module, quarter, totals })
      .onConflict((clash) => clash.columns(['module', 'quarter']).doUpdateSet({ totals }))
      .execute();
  }
}

export async function addToRunningTotals(db: Database, tally: Tally): Promise<void> {
  for (const module of new Set(
    [...tally.counted, ...tally.uncounted].map((fact) => fact.module).filter(Boolean),
  )) {
    const changes = changesByQuarter(tally, module);
    if (changes.size > 0) await applyChanges(db, module, changes);
  }
}
