import { Piscina } from 'piscina';
import { LIMITS } from '#core/service/limits.ts';
import { Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { Line } from './line.ts';
import type { Order, Outcome, Task } from './task.ts';

/** An idle thread still holds the memory of its last task. */
const IDLE_MS = 30_000;
/** Also makes V8 collect garbage sooner than it would with the gigabytes that it allows by default. */
const HEAP_MB = 768;

/** Not a 5xx, which clients would send again. */
const tooCostly = (took: string): Problem =>
  new Problem(422, 'too_costly', `Working through it took ${took}. Send less at once.`);

/** The threads that take costly work off the one that answers requests. They start when first needed. */
export class Workers {
  readonly #pool: Piscina<Order, Outcome>;
  // In front of the pool's own queue, where the time limit would count a task's wait as well.
  readonly #tasks: Line;
  readonly #largeFiles: Line;
  readonly #seconds: number;
  readonly #running = new Set<AbortController>();

  constructor(
    filename: string,
    { WORKER_THREADS: threads, WORKER_QUEUE: waiting, WORKER_SECONDS }: Settings,
  ) {
    this.#seconds = WORKER_SECONDS;
    this.#tasks = new Line(threads, waiting, 'large requests');
    this.#largeFiles = new Line(1, waiting, 'large files');
    this.#pool = new Piscina({
      filename,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
      // A thread that blocks while it waits for work collects no garbage.
      atomics: 'disabled',
    });
    // A thread that cannot start has no task yet, and the pool would leave those that wait for it waiting.
    this.#pool.on('error', (error) => this.#running.forEach((each) => each.abort(error)));
  }

  /** Runs a task on an input of about `size` bytes. Never call it in a transaction, which would wait for it. */
  async run<Input, Result>(task: Task<Input, Result>, input: Input, size: number): Promise<Result> {
    if (size <= LIMITS.smallInputBytes) return task.run(input);
    const outcome = await this.#tasks.join(() => this.#inTime({ name: task.name, input, size }));
    if ('refusal' in outcome) throw new Problem(...outcome.refusal);
    return outcome.result as Result;
  }

  /** For all the work on one file. Large ones take turns, since each needs several times its size in memory. */
  inTurn<Result>(size: number, work: () => Promise<Result>): Promise<Result> {
    return size > LIMITS.jsonBodyBytes ? this.#largeFiles.join(work) : work();
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  async #inTime(order: Order): Promise<Outcome> {
    const ending = new AbortController();
    const timer = setTimeout(
      () => ending.abort(tooCostly(`longer than the limit of ${this.#seconds} s`)),
      this.#seconds * 1000,
    );
    this.#running.add(ending);
    try {
      return await this.#pool.run(order, { signal: ending.signal });
    } catch (error) {
      ending.signal.throwIfAborted();
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw tooCostly(`more memory than the limit of ${HEAP_MB} MB`);
    } finally {
      clearTimeout(timer);
      this.#running.delete(ending);
    }
  }
}
