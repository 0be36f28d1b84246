import type Database from 'better-sqlite3';
import type { Worker } from 'node:worker_threads';
import type { Stored } from './values.ts';

type Side = 'before' | 'after';

/** What a SQLite process can be asked. */
export interface Host {
  open(file: string, lockWaitMs: number, begin: string, sides: Side[]): void;
  exec(sql: string): void;
  /** Runs one statement once for each list of values. */
  run(side: Side, sql: string, lists: unknown[][], skip?: number, limit?: number): Ran;
  /** What the watching triggers have reported: a table's number, then a row's key. */
  touched(): { keys: Stored[][]; changes: number };
  forget(): void;
  ping(): void;
  close(): void;
}

export interface Ran {
  columns: string[];
  rows: Stored[][];
  changes: number;
}

export type Reply = { value: unknown } | { error: { code: string; message: string } };

/** The whole program of a SQLite process. It is started from its own text, so it may use nothing outside itself. */
export function serveSqlite(
  Sqlite: typeof Database,
  Thread: typeof Worker,
  limits: { rows: number; bytes: number; silenceMs: number },
): void {
  const open = new Map<Side, Database.Database>();
  const touched = new Map<string, Stored[]>();
  let changes = 0;
  function on(side: Side): Database.Database {
    const database = open.get(side) ?? open.get('after');
    if (database) return database;
    throw Object.assign(new Error('The transaction was rolled back, because this server went silent.'), {
      code: 'SILENT',
    });
  }

  const host: Host = {
    open(file, timeout, begin, sides) {
      for (const side of sides) open.set(side, new Sqlite(file, { fileMustExist: true, timeout }));
      on('after').function('countersign_touch', { varargs: true, safeIntegers: true }, (counts, ...key) => {
        changes += Number(counts);
        if (touched.size <= limits.rows)
          touched.set(
            key.map((part) => (part instanceof Buffer ? part.toString('hex') : String(part))).join('\0'),
            key as Stored[],
          );
        return null;
      });
      on('after').exec(begin);
    },
    exec: (sql) => void on('after').exec(sql),
    run(side, sql, lists, skip = 0, limit = Infinity) {
      const statement = on(side).prepare<unknown[], Stored[]>(sql).safeIntegers();
      const ran: Ran = { columns: [], rows: [], changes: 0 };
      if (!statement.reader) {
        for (const values of lists) ran.changes += statement.run(...values).changes;
        return ran;
      }
      ran.columns = statement
        .raw()
        .columns()
        .map(({ name }) => name);
      let bytes = 0;
      for (const values of lists) {
        for (const row of statement.iterate(...values)) {
          if ((ran.changes += 1) <= skip) continue;
          for (const value of row)
            bytes += typeof value === 'string' || value instanceof Buffer ? value.length : 8;
          if (bytes > limits.bytes) throw Object.assign(new Error(), { code: 'TOO_MANY_BYTES' });
          if (ran.rows.push(row) >= limit) return ran;
        }
      }
      return ran;
    },
    touched: () => ({ keys: [...touched.values()], changes }),
    forget() {
      touched.clear();
      changes = 0;
    },
    ping: () => undefined,
    close() {
      host.forget();
      for (const database of open.values()) database.close();
      open.clear();
    },
  };

  // SQLite has no server that could end the transaction of a paused client, so this process does.
  const silence = setTimeout(() => host.close(), limits.silenceMs);
  process.on('message', ([method, ...given]: [keyof Host, ...unknown[]]) => {
    let reply: Reply;
    try {
      reply = { value: (host[method] as (...given: unknown[]) => unknown)(...given) };
    } catch (error) {
      const { code = '', message } = error as Error & { code?: string };
      reply = { error: { code, message } };
    }
    process.send?.(reply);
    silence.refresh();
  });
  process.on('disconnect', () => process.exit());
  // Ctrl-C reaches the whole process group, and the server still has writes to finish.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  // A statement that never ends keeps this thread busy, and must not hold the file's lock after its server has died.
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 1000)`;
  new Thread(watch, { eval: true }).unref();
  process.send?.({ value: 'ready' });
}
