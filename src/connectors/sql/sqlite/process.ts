import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { LIMITS } from '../../../core/limits.ts';
import { Refused } from '../../result.ts';
import { tooManyBytes } from '../refusals.ts';
import { serveSqlite, type Host, type Reply } from './host.ts';

const MOST_IDLE = 2;
const START_MS = 60_000;
/** SQLite's own wait for a lock ends first, with the better message. */
const GRACE_MS = 1000;

const idle: SqliteProcess[] = [];

function program(): string {
  const library = JSON.stringify(createRequire(import.meta.url).resolve('better-sqlite3'));
  // An update that changes a key reports two.
  const limits = JSON.stringify({ rows: 2 * LIMITS.writeRows, bytes: 2 * LIMITS.writeBytes });
  return `(${serveSqlite.toString()})(require(${library}), require('node:worker_threads').Worker, ${limits})`;
}

export class SqliteError extends Refused {
  constructor(
    readonly sqliteCode: string,
    message: string,
  ) {
    super(sqliteCode.startsWith('SQLITE_BUSY') ? 'timed_out' : 'rejected', message);
  }
}

/** SQLite in a process of its own, because nothing else can stop a statement that does not end. */
export class SqliteProcess {
  timeoutMs = START_MS;
  #queue: Promise<unknown>;

  private constructor(private readonly child: ChildProcess) {
    // A failure to start or to send also ends the wait for a reply, which is where it is reported.
    child.on('error', () => child.kill('SIGKILL')).unref();
    child.channel?.unref();
    this.#queue = this.#reply();
  }

  static async take(timeoutMs: number): Promise<SqliteProcess> {
    let taken = idle.pop();
    while (taken && !taken.child.connected) taken = idle.pop();
    taken ??= new SqliteProcess(
      spawn(process.execPath, ['-e', program()], {
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
        serialization: 'advanced',
        env: { ...process.env, NODE_OPTIONS: '' },
      }),
    );
    await taken.#queue;
    taken.timeoutMs = timeoutMs;
    return taken;
  }

  ask<Method extends keyof Host>(
    method: Method,
    ...given: Parameters<Host[Method]>
  ): Promise<ReturnType<Host[Method]>> {
    const reply = this.#queue.then(() => this.#reply([method, ...given]));
    this.#queue = reply.catch(() => undefined);
    return reply as Promise<ReturnType<Host[Method]>>;
  }

  /** Rolls back, and keeps the process for the next transaction. */
  async release(): Promise<void> {
    const isClosed = await this.ask('close').then(
      () => true,
      () => false,
    );
    if (isClosed && idle.length < MOST_IDLE) idle.push(this);
    else this.child.kill('SIGKILL');
  }

  #reply(request?: unknown[]): Promise<unknown> {
    const { child, timeoutMs } = this;
    return new Promise((resolve, reject) => {
      let failure = new Refused('unreachable', 'The process that holds the SQLite file has ended.');
      if (!child.connected) return reject(failure);
      const timer = setTimeout(() => {
        failure = new Refused('timed_out', `A statement ran for more than ${timeoutMs} ms, and was stopped.`);
        child.ref();
        child.kill('SIGKILL');
      }, timeoutMs + GRACE_MS);
      const settle = (reply: Reply | number | null): void => {
        clearTimeout(timer);
        child.off('message', settle).off('exit', settle);
        if (typeof reply !== 'object' || reply === null) reject(failure);
        else if ('value' in reply) resolve(reply.value);
        else
          reject(
            reply.error.code === 'TOO_MANY_BYTES'
              ? tooManyBytes()
              : new SqliteError(reply.error.code, reply.error.message),
          );
      };
      child.on('message', settle).on('exit', settle);
      if (request) child.send(request);
    });
  }
}
