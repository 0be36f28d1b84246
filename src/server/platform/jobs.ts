import type { LedgerRecordKind } from '../../generated/api.ts';
import type { Services } from './context.ts';
import { SerialTask } from '../../core/serial-task.ts';

/**
 * Background work. A run finds what is due in the database and does it, so that it is safe after a crash and
 * on several servers at once.
 */
export interface Job {
  name: string;
  everySeconds: number;
  /** Also runs as soon as one of these records commits. */
  wakeOn?: readonly LedgerRecordKind[];
  run: (services: Services) => Promise<void>;
}

export class Jobs {
  readonly #tasks = new Map<Job, SerialTask>();
  readonly #timers: NodeJS.Timeout[] = [];

  add(services: Services, job: Job): void {
    async function run(): Promise<void> {
      if ((await services.readiness.allowsWork()) && !services.closing.aborted) await job.run(services);
    }
    this.#tasks.set(
      job,
      new SerialTask(run, (err) => services.log.error({ err, job: job.name }, 'job failed')),
    );
  }

  start(): void {
    for (const [job, task] of this.#tasks) {
      task.request();
      this.#timers.push(setInterval(() => task.request(), job.everySeconds * 1000));
    }
  }

  wake(kinds: readonly LedgerRecordKind[]): void {
    for (const [job, task] of this.#tasks) {
      if (job.wakeOn?.some((kind) => kinds.includes(kind))) task.request();
    }
  }

  /** Runs every job now, and waits for them and for whatever they wake. For when the clock has been moved. */
  async settle(): Promise<void> {
    for (const task of this.#tasks.values()) task.request();
    await this.idle();
  }

  async idle(): Promise<void> {
    for (;;) {
      const running = [...this.#tasks.values()].flatMap((task) => task.running ?? []);
      if (running.length === 0) return;
      await Promise.all(running);
    }
  }

  async stop(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await this.idle();
  }
}
