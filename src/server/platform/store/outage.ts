import type { Outage } from '#generated/api.ts';

/** SQLite's result codes, PostgreSQL's SQLSTATEs, and the system's own. */
const CODES: [Outage, RegExp][] = [
  ['full', /^(SQLITE_FULL|53100|ENOSPC|EDQUOT)/],
  ['read_only', /^(SQLITE_READONLY|25006|EROFS)/],
  ['locked', /^(SQLITE_BUSY|55P03)/],
  ['failing', /^(SQLITE_(IOERR|CANTOPEN)|08|57P0|58030|53300|55000|25P03|ECONN|EPIPE|ENOENT|ETIMEDOUT)/],
];
/** The pg driver gives these no code. */
const LOST_MESSAGE =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/;

/** What is wrong, if this error means that the store is out of action and not that our code is wrong. */
export function outageOf(error: unknown): Outage | undefined {
  const { code = '', message = '' } = error as Partial<NodeJS.ErrnoException>;
  return (
    CODES.find(([, codes]) => codes.test(code))?.[0] ?? (LOST_MESSAGE.test(message) ? 'failing' : undefined)
  );
}
