import type { Registry } from 'prom-client';
import { everyGate } from '#server/approval/index.ts';
import { countEngagedStops, writesByState } from '#server/change/index.ts';
import { mailStatus } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { rawRoute } from '#server/platform/handlers.ts';
import { ledgerHead } from '#server/platform/ledger.ts';

/** A registry for each scrape. The figures are read from the store, so every server gives the same but for job lag. */
async function readFigures(reader: Reader): Promise<Registry> {
  const { db, now, services } = reader;
  const { Counter, Gauge, Registry } = await import('prom-client');
  const registry = new Registry();
  function gauge(
    name: string,
    help: string,
    value: number | (readonly [string, number])[],
    label = '',
  ): void {
    const made = new Gauge({
      name: `countersign_${name}`,
      help,
      labelNames: label ? [label] : [],
      registers: [registry],
    });
    if (typeof value === 'number') made.set(value);
    else for (const [each, figure] of value) made.set({ [label]: each }, figure);
  }
  const ageOf = (at: string | null): number =>
    at ? Math.max(0, (Date.parse(now) - Date.parse(at)) / 1000) : 0;

  const waiting = everyGate(db).where('state', '=', 'open');
  const { count } = await db
    .selectFrom(waiting.as('waiting'))
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  const oldest = await waiting.orderBy('opened_seq').limit(1).executeTakeFirst();
  gauge('gates_waiting', 'Gates that wait for a decision.', count);
  gauge(
    'oldest_gate_age_seconds',
    'How long the oldest waiting gate has waited.',
    ageOf(oldest?.opened_at ?? null),
  );
  gauge('writes', 'Writes, by the state that they are in now.', await writesByState(db), 'state');
  gauge('stops_engaged', 'Stops of the kill switch that are engaged.', await countEngagedStops(db));
  gauge(
    'job_lag_seconds',
    'How overdue the next success of a job is, on this server.',
    services.jobs.lags(),
    'task',
  );
  gauge(
    'oldest_mail_age_seconds',
    'How long the oldest unsent mail has waited.',
    ageOf((await mailStatus(reader)).oldest_at),
  );
  new Counter({
    name: 'countersign_ledger_records_total',
    help: 'Records in the ledger.',
    registers: [registry],
  }).inc((await ledgerHead(db)).seq_no);
  return registry;
}

const scrape = rawRoute('getPrometheus', async ({ reader, reply }) => {
  const registry = await readFigures(reader);
  reply.type(registry.contentType);
  return registry.metrics();
});

export const feature: Feature = { handlers: [scrape] };
