import { SerialTask } from '#core/service/serial-task.ts';
import type { LedgerRecordKind } from '#generated/api.ts';
import type { JobControl, Services } from './context.ts';

/**
 * Background work. A run finds what is due in the database and does it, so that it is safe after a crash and
 * on several servers at once.
 */
export interface Job {
  name: string;
  everySeconds: number;
  /** Also runs as soon as one of these records commits. */
  wakeOn?: readonly LedgerRecordKind[];
  /** Splits what is due into lanes that never wait for each other. `run` is then called for each lane. */
  lanes?: (services: Services) => Promise<string[]>;
  run: (services: Services, lane: string) => Promise<void>;
}

export class Jobs implements JobControl {
  readonly #tasks = new Map<Job, SerialTask>();
  readonly #lanes = new Map<string, SerialTask>();
  readonly #doneAt = new Map<Job, number>();
  readonly #timers: NodeJS.Timeout[] = [];

  add(services: Services, job: Job): void {
    const taskOf = (run: () => Promise<void>): SerialTask =>
      new SerialTask(
        async () => {
          if ((await services.readiness.allowsWork()) && !services.closing.aborted) await run();
        },
        (err) => services.log.error({ err, job: job.name }, 'job failed'),
      );
    const runLanes = (lanes: string[]): void => {
      for (const [name, task] of this.#lanes) if (!task.running) this.#lanes.delete(name);
      for (const lane of lanes) {
        const name = `${job.name}: ${lane}`;
        const task = this.#lanes.get(name) ?? taskOf(() => job.run(services, lane));
        this.#lanes.set(name, task);
        task.request();
      }
    };
    this.#tasks.set(
      job,
      taskOf(async () => {
        await (job.lanes?.(services).then(runLanes) ?? job.run(services, ''));
        this.#doneAt.set(job, performance.now());
      }),
    );
    this.#doneAt.set(job, performance.now());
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

  async settle(): Promise<void> {
    for (const task of this.#tasks.values()) task.request();
    await this.idle();
  }

  async idle(): Promise<void> {
    for (;;) {
      const running = [...this.#tasks.values(), ...this.#lanes.values()].flatMap(
        (task) => task.running ?? [],
      );
      if (running.length === 0) return;
      await Promise.all(running);
    }
  }

  lags(): [job: string, seconds: number][] {
    return [...this.#doneAt].map(([{ name, everySeconds }, at]) => [
      name,
      Math.max(0, (performance.now() - at) / 1000 - everySeconds),
    ]);
  }

  async stop(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await this.idle();
  }
}
