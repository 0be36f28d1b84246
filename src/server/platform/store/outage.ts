/** SQLite's result codes, PostgreSQL's SQLSTATEs, and the system's own. */
const FULL = /^(SQLITE_FULL|53100|ENOSPC)/;
const LOST =
  /^(SQLITE_(IOERR|BUSY|CANTOPEN|READONLY)|08|57P0|53300|55000|25P03|ECONN|EPIPE|ENOENT|ETIMEDOUT)/;
/** The pg driver gives these no code. */
const LOST_MESSAGE =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/;

/** What to tell a caller, if this error means that the store is out of action and not that our code is wrong. */
export function describeOutage(error: unknown): string | undefined {
  const { code = '', message = '' } = error as Partial<NodeJS.ErrnoException>;
  if (FULL.test(code)) return 'The disk that holds the database is full.';
  return LOST.test(code) || LOST_MESSAGE.test(message)
    ? 'The database cannot be read or written just now.'
    : undefined;
}
