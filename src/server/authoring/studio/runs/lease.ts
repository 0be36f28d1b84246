import { secondsAfter } from '#core/time/instant.ts';
import type { RunStep } from '#generated/api.ts';
import { readerFor, type Services } from '#server/platform/context.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { RunRow } from '../tables.ts';
import type { RunSummary } from './queries.ts';

const LEASE_S = 15;
const RENEW_MS = 1000;

async function findUntended(db: Database, now: string, needsModel: boolean): Promise<RunRow | undefined> {
  const untended = await db
    .selectFrom('studio_runs')
    .select(['id', 'summary'])
    .where('state', '=', 'running')
    .where('leased_until', '<', now)
    .orderBy('started_seq')
    .execute();
  const next = untended.find(
    ({ summary }) => Boolean((JSON.parse(summary) as RunSummary).model) === needsModel,
  );
  return next && db.selectFrom('studio_runs').selectAll().where('id', '=', next.id).executeTakeFirst();
}

/** One server's hold on a run. It lapses unless renewed, and then any server may take the run over. */
export class Lease {
  /** Aborts once the run has been cancelled or taken over, or the server closes. */
  readonly signal: AbortSignal;
  readonly #lost = new AbortController();
  readonly #lose = (): void => this.#lost.abort();
  readonly #timer: NodeJS.Timeout;

  static async take(services: Services, needsModel: boolean): Promise<Lease | undefined> {
    const { db, now } = readerFor(services);
    if (!(await findUntended(db, now, needsModel))) return undefined;
    const run = await services.store.write(async (writer) => {
      const found = await findUntended(writer, now, needsModel);
      if (!found) return undefined;
      const taken = { attempt: found.attempt + 1, leased_until: secondsAfter(now, LEASE_S) };
      await writer.updateTable('studio_runs').set(taken).where('id', '=', found.id).execute();
      return { ...found, ...taken };
    });
    return run && new Lease(services, run);
  }

  private constructor(
    private readonly services: Services,
    readonly run: RunRow,
  ) {
    this.signal = this.#lost.signal;
    if (services.closing.aborted) this.#lose();
    services.closing.addEventListener('abort', this.#lose);
    this.#timer = setInterval(
      () => void services.store.write((db) => this.renew(db)).catch(this.#lose),
      RENEW_MS,
    );
  }

  /** Throws if the hold is lost, which undoes the transaction that asked. */
  async renew(db: Database): Promise<void> {
    if (!(await this.#holdUntil(db, secondsAfter(readerFor(this.services).now, LEASE_S)))) this.#lose();
    this.signal.throwIfAborted();
  }

  /** Stores a step, in place of any from that position on. */
  keep(position: number, step: RunStep): Promise<void> {
    return this.services.store.write(async (db) => {
      await this.renew(db);
      await db
        .deleteFrom('studio_run_steps')
        .where('run_id', '=', this.run.id)
        .where('position', '>=', position)
        .execute();
      await insertRows(db, 'studio_run_steps', { run_id: this.run.id, position, step: JSON.stringify(step) });
    });
  }

  /** If the run is not over, the next server need not wait for the hold to lapse. */
  async release(): Promise<void> {
    clearInterval(this.#timer);
    this.services.closing.removeEventListener('abort', this.#lose);
    await this.services.store.write((db) => this.#holdUntil(db, ''));
  }

  async #holdUntil(db: Database, leased_until: string): Promise<boolean> {
    const held = await db
      .updateTable('studio_runs')
      .set({ leased_until })
      .where('id', '=', this.run.id)
      .where('attempt', '=', this.run.attempt)
      .where('state', '=', 'running')
      .returning('id')
      .executeTakeFirst();
    return held !== undefined;
  }
}
