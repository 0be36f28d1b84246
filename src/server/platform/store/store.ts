import { setImmediate } from 'node:timers/promises';
import type { Engine } from './engine.ts';
import { giveShortcut, runStatements } from './prepared.ts';
import type { Database, Dialect } from './tables.ts';

interface Write {
  work: (db: Database) => Promise<unknown>;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

export interface WriteOptions {
  /** Goes before all that waits, and after no more than the one write that is running. */
  isUrgent?: boolean;
}

const MOST_WRITES_A_COMMIT = 64;
/** SQLite answers without yielding, so a run of writes would keep the server from hearing an urgent request. */
const LONGEST_RUN_MS = 5;

/** Reads run freely. Writes run one after another, and those that wait together share one flush to disk. */
export class Store {
  readonly db: Database;
  readonly dialect: Dialect;
  readonly #waiting: Write[] = [];
  readonly #urgent: Write[] = [];
  readonly #commitListeners: (() => void)[] = [];
  readonly #failureListeners: ((error: unknown) => void)[] = [];
  #draining: Promise<void> | undefined;

  constructor(private readonly engine: Engine) {
    this.db = engine.reader;
    this.dialect = engine.dialect;
    giveShortcut(this.db, engine.shortcuts.reader);
    engine.watch?.(() => this.#committed());
  }

  /** All of `work` is stored or none of it, and the promise settles only once that is durable. */
  write<Result>(work: (db: Database) => Promise<Result>, { isUrgent }: WriteOptions = {}): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      (isUrgent ? this.#urgent : this.#waiting).push({ work, resolve: resolve as Write['resolve'], reject });
      this.#draining ??= this.#drain();
    }).catch((error: unknown) => {
      for (const listener of this.#failureListeners) listener(error);
      throw error;
    });
  }

  /** Reads the whole store as it stood at one moment, while writes go on. */
  snapshot<Result>(read: (db: Database) => Promise<Result>): Promise<Result> {
    return this.db.connection().execute(async (db) => {
      giveShortcut(this.db, undefined);
      await runStatements(db, this.engine.beginSnapshot);
      return read(db).finally(async () => {
        await runStatements(db, ['rollback']);
        giveShortcut(this.db, this.engine.shortcuts.reader);
      });
    });
  }

  /** For work of many writes that two servers must not do side by side. */
  alone(work: () => Promise<void>): Promise<void> {
    return this.engine.alone ? this.engine.alone(work) : work();
  }

  compact(tables: readonly string[]): Promise<void> {
    return this.engine.compact(tables);
  }

  onCommit(listener: () => void): void {
    this.#commitListeners.push(listener);
  }

  /** Hears of each write that fails, whatever the cause, before its caller does. */
  onFailure(listener: (error: unknown) => void): void {
    this.#failureListeners.push(listener);
  }

  async close(): Promise<void> {
    await this.#draining;
    await this.engine.close();
  }

  #committed(): void {
    for (const listener of this.#commitListeners) listener();
  }

  async #drain(): Promise<void> {
    let lane = this.#waiting;
    do {
      await setImmediate();
      // After urgent writes, one other has its turn, so that a stream of them cannot shut out all the rest.
      const isOwed = lane === this.#urgent && this.#waiting.length > 0;
      lane = this.#urgent.length > 0 && !isOwed ? this.#urgent : this.#waiting;
      const writes = lane.splice(0, MOST_WRITES_A_COMMIT);
      try {
        const replies = await this.engine.writer.connection().execute((db) => this.#commit(db, writes, lane));
        for (const reply of replies) reply();
        this.#committed();
      } catch (error) {
        for (const write of writes) write.reject(error);
      }
    } while (this.#urgent.length + this.#waiting.length > 0);
    this.#draining = undefined;
  }

  /** Those of `writes` that give way to an urgent one are taken out of it, and go back to the head of their lane. */
  async #commit(db: Database, writes: Write[], lane: Write[]): Promise<(() => void)[]> {
    giveShortcut(db, this.engine.shortcuts.writer);
    try {
      const begin = (): Promise<void> => runStatements(db, this.engine.begin);
      await (this.engine.whenFree?.(begin) ?? begin());
      const replies = [];
      let yieldedAt = performance.now();
      for (const write of writes) {
        if (replies.length > 0 && performance.now() - yieldedAt > LONGEST_RUN_MS) {
          await setImmediate();
          yieldedAt = performance.now();
        }
        if (replies.length > 0 && lane !== this.#urgent && this.#urgent.length > 0) {
          lane.unshift(...writes.splice(replies.length));
          break;
        }
        replies.push(await this.#attempt(db, write));
      }
      await runStatements(db, this.engine.commit);
      return replies;
    } catch (error) {
      // After a full disk or a lost connection, the database has already rolled back.
      await runStatements(db, ['rollback']).catch(() => undefined);
      throw error;
    }
  }

  async #attempt(db: Database, { work, resolve, reject }: Write): Promise<() => void> {
    await runStatements(db, ['savepoint attempt']);
    try {
      const result = await work(db);
      await runStatements(db, ['release attempt']);
      return () => resolve(result);
    } catch (error) {
      await runStatements(db, ['rollback to attempt', 'release attempt']).catch(() =>
        Promise.reject(error as Error),
      );
      return () => reject(error);
    }
  }
}
