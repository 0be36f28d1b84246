import { sql } from 'kysely';
import type { MetricRecord } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { recordIn } from '#server/platform/ledger.ts';
import { modulesAsked } from '#server/platform/modules.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { caseLinksOf } from '#server/work/index.ts';
import { endMs, periodOf, startMs } from './periods.ts';
import { catchUpToRead } from './projection.ts';
import type { Fact } from './tables.ts';

async function presentFacts(db: Database, facts: Fact[]): Promise<MetricRecord[]> {
  if (facts.length === 0) return [];
  const lines = await db
    .selectFrom('ledger')
    .select('line')
    .where(
      'seq_no',
      'in',
      facts.map(({ seq_no }) => seq_no),
    )
    .execute();
  const records = lines.flatMap(({ line }) => recordIn(line) ?? []);
  const caseLink = await caseLinksOf(
    db,
    records.map(({ lineage }) => lineage.case_id ?? null),
  );
  const actor = await actorsOf(db, [
    ...records.map(({ actor }) => actor.id),
    ...facts.map(({ agent_id }) => agent_id),
  ]);
  return facts.flatMap(({ seq_no, measure, agent_id, seconds, predicted_minutes }) =>
    records
      .filter((record) => record.seq_no === seq_no)
      .map((record) => ({
        measure,
        case: caseLink(record.lineage.case_id ?? ''),
        actor: actor(agent_id ?? record.actor.id),
        seconds,
        predicted_minutes,
        record,
      })),
  );
}

export const listMetricRecords = query('listMetricRecords', async (reader, { query: asked }) => {
  const { db, now, services } = reader;
  const modules = await modulesAsked(reader, asked.module);
  const period = periodOf(asked, now);
  const [atMs, seqNo] = (asked.cursor?.split('.') ?? []).map((cursor) => descendingFrom({ cursor }));
  const until = endMs(period);
  const below = atMs !== undefined && atMs < until ? sql`(${atMs}, ${seqNo ?? 0})` : sql`(${until}, 0)`;
  await catchUpToRead(services);

  let inPeriod = db
    .selectFrom('metric_facts')
    .selectAll()
    .where('at_ms', '>=', startMs(period.first, period.zone))
    .where(sql<boolean>`(at_ms, seq_no) < ${below}`)
    .orderBy('at_ms', 'desc')
    .orderBy('seq_no', 'desc')
    .limit(pageSize(asked) + 1);
  if (asked.agent_id) inPeriod = inPeriod.where('agent_id', '=', asked.agent_id);

  // One read for each measure and module, so that each walks an index in order and stops at a page.
  const facts: Fact[] = [];
  for (const measure of asked.measure) {
    for (const module of modules)
      facts.push(...(await inPeriod.where('measure', '=', measure).where('module', '=', module).execute()));
  }
  facts.sort((a, b) => b.at_ms - a.at_ms || b.seq_no - a.seq_no);
  const { items, next } = toPage(facts, asked, ({ at_ms, seq_no }) => `${at_ms}.${seq_no}`);
  return { items: await presentFacts(db, items), next };
});
