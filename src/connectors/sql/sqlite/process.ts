import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { constants, getPriority, setPriority } from 'node:os';
import { limitsOf, type ConnectorLimits } from '#core/writes/connector-limits.ts';
import { LIMITS } from '#core/service/limits.ts';
import { Refused } from '#connectors/result.ts';
import { KeepAlive, SILENCE_MS } from '../keep-alive.ts';
import { stayedLocked, tooManyBytes } from '../refusals.ts';
import { serveSqlite, type Host, type Reply } from './host.ts';

/** Starting a process holds up the server, so one that is done waits a while for the next transaction. */
const IDLE_MS = 10_000;
const START_MS = 60_000;
/** SQLite's own wait for a lock ends first, with the better message. */
const GRACE_MS = 1000;

const ENDED = 'The process that holds the SQLite file has ended.';

const idle: SqliteProcess[] = [];

function program(): string {
  const library = JSON.stringify(createRequire(import.meta.url).resolve('better-sqlite3'));
  // An update that changes a key reports two.
  const limits = JSON.stringify({
    rows: 2 * LIMITS.writeRows,
    bytes: 2 * LIMITS.writeBytes,
    silenceMs: SILENCE_MS,
  });
  return `(${serveSqlite.toString()})(require(${library}), require('node:worker_threads').Worker, ${limits})`;
}

export class SqliteError extends Refused {
  constructor(
    readonly sqliteCode: string,
    message: string,
  ) {
    super(sqliteCode === 'SILENT' ? 'unreachable' : 'rejected', message);
  }
}

function toRefused({ code, message }: { code: string; message: string }, limits: ConnectorLimits): Refused {
  if (code === 'TOO_MANY_BYTES') return tooManyBytes();
  return code.startsWith('SQLITE_BUSY') ? stayedLocked(limits.lock_wait_ms) : new SqliteError(code, message);
}

/** SQLite in a process of its own, because nothing else can stop a statement that does not end. */
export class SqliteProcess {
  #limits = limitsOf({ timeout_ms: START_MS });
  #keepAlive: KeepAlive | undefined;
  #queue: Promise<unknown>;
  #idleTimer: NodeJS.Timeout | undefined;

  private constructor(private readonly child: ChildProcess) {
    // A failure to start or to send also ends the wait for a reply, which is where it is reported.
    child.on('error', () => child.kill('SIGKILL')).unref();
    child.channel?.unref();
    // A long statement must not take the processor from the kill switch.
    if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    this.#queue = this.#reply();
  }

  static async take(limits: ConnectorLimits): Promise<SqliteProcess> {
    const place = idle.findLastIndex(({ child }) => child.connected);
    let [taken] = place < 0 ? [] : idle.splice(place, 1);
    taken ??= new SqliteProcess(
      spawn(process.execPath, ['-e', program()], {
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
        serialization: 'advanced',
        // It connects to nothing, and reading certificates would nearly double the time that it takes to start.
        env: { ...process.env, NODE_OPTIONS: '', NODE_EXTRA_CA_CERTS: undefined },
      }),
    );
    clearTimeout(taken.#idleTimer);
    await taken.#queue;
    taken.#limits = limits;
    taken.#keepAlive = new KeepAlive(() => taken.#send(['ping']), limits.timeout_ms);
    return taken;
  }

  ask<Method extends keyof Host>(
    method: Method,
    ...given: Parameters<Host[Method]>
  ): Promise<ReturnType<Host[Method]>> {
    const send = (): Promise<unknown> => this.#send([method, ...given]);
    // A lease that was rolled back may still have a statement to send, and this process may serve another by then.
    const reply = this.#keepAlive?.during(send) ?? Promise.reject(new Refused('unreachable', ENDED));
    return reply as Promise<ReturnType<Host[Method]>>;
  }

  /** Rolls back, and keeps the process for the next transaction. */
  async release(): Promise<void> {
    const keepAlive = this.#keepAlive;
    this.#keepAlive = undefined;
    await keepAlive?.stop();
    const isClosed = await this.#send(['close']).then(
      () => true,
      () => false,
    );
    if (!isClosed) return void this.child.kill('SIGKILL');
    idle.push(this);
    this.#idleTimer = setTimeout(() => {
      idle.splice(idle.indexOf(this), 1);
      this.child.kill('SIGKILL');
    }, IDLE_MS).unref();
  }

  #send(request: unknown[]): Promise<unknown> {
    const reply = this.#queue.then(() => this.#reply(request));
    this.#queue = reply.catch(() => undefined);
    return reply;
  }

  #reply(request?: unknown[]): Promise<unknown> {
    const child = this.child;
    const limits = this.#limits;
    const timeoutMs = limits.timeout_ms;
    return new Promise((resolve, reject) => {
      let failure = new Refused('unreachable', ENDED);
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
        else reject(toRefused(reply.error, limits));
      };
      child.on('message', settle).on('exit', settle);
      if (request) child.send(request);
    });
  }
}
