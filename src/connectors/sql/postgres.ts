import pg from 'pg';
import { quoteName, quoteTable } from '../../core/writes/sql.ts';
import { messageOf, Refused } from '../result.ts';
import { prepare, type Driver, type Statement, type Table, type TransactionOptions } from './driver.ts';

type Text = string | null;
type Run = (text: string, values?: Text[]) => Promise<pg.QueryArrayResult<Text[]>>;

const QUERY_CANCELED = '57014';
const COLUMNS = `SELECT a.attname, a.attidentity FROM pg_class t
  JOIN pg_namespace n ON n.oid = t.relnamespace JOIN pg_attribute a ON a.attrelid = t.oid
  WHERE t.oid = to_regclass($1) AND t.relkind IN ('r', 'p') AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    AND $2::text = CASE WHEN pg_table_is_visible(t.oid) THEN t.relname::text ELSE n.nspname || '.' || t.relname END
  ORDER BY a.attnum`;
const TOTAL_CHANGES =
  'SELECT coalesce(sum(n_tup_ins + n_tup_upd + n_tup_del), 0) FROM pg_stat_xact_user_tables';

/** Values stay in the server's own text, which it reads back exactly. These settings fix how it writes them. */
const beginning = ({ timeoutMs, writeId }: TransactionOptions): string => `
  BEGIN ISOLATION LEVEL READ COMMITTED ${writeId ? '' : 'READ ONLY'};
  SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = 'iso_8601';
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex';
  SET LOCAL statement_timeout = ${Math.ceil(timeoutMs)};
  SET LOCAL idle_in_transaction_session_timeout = ${Math.ceil(timeoutMs) * 2}`;

/** An ERROR is the server's own no. Anything else means that the connection is lost. */
const isAnswer = (error: unknown): error is pg.DatabaseError =>
  error instanceof pg.DatabaseError && !/^(08|57P|25P03)/.test(error.code ?? '');

function toRefused(error: unknown): Refused {
  if (!isAnswer(error)) return new Refused('unreachable', messageOf(error));
  return new Refused(error.code === QUERY_CANCELED ? 'timed_out' : 'rejected', error.message);
}

function tableOf(run: Run, name: string, described: Text[][]): Table {
  const bound = (statement: Statement): { text: string; values: Text[] } =>
    prepare(
      statement,
      (value) => (value === null ? null : String(value)),
      (position) => `$${position}`,
    );
  return {
    columns: described.map(([column]) => column ?? ''),
    insertClause: described.some(([, identity]) => identity === 'a') ? ' OVERRIDING SYSTEM VALUE' : '',
    async select(columns, tail) {
      const { text, values } = bound(tail);
      const { rows, fields } = await run(
        `SELECT ${columns.map(quoteName).join(', ')} FROM ${quoteTable(name)} ${text}`,
        values,
      );
      const readable = (value: Text, index: number): Text =>
        value !== null && fields[index]?.dataTypeID === Number(pg.types.builtins.BOOL)
          ? String(value === 't')
          : value;
      return rows.map((row) =>
        Object.fromEntries(columns.map((column, index) => [column, readable(row[index] ?? null, index)])),
      );
    },
    async run(statement) {
      const { text, values } = bound(statement);
      return (await run(text, values)).rowCount ?? 0;
    },
  };
}

async function connect(url: string, options: TransactionOptions): Promise<pg.Client> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({
      connectionString: url,
      application_name: 'countersign',
      connectionTimeoutMillis: options.timeoutMs,
      query_timeout: options.timeoutMs * 2,
      types: { getTypeParser: () => (text: string) => text },
    });
    // A lost connection also fails the next query, which is where it is reported.
    client.on('error', () => undefined);
    await client.connect();
    await client.query(beginning(options));
    return client;
  } catch (error) {
    await client?.end();
    throw new Refused('unreachable', messageOf(error));
  }
}

export function postgresDriver(url: () => string): Driver {
  return async (options) => {
    const client = await connect(url(), options);
    const run: Run = (text, values) =>
      client.query<Text[]>({ text, values, rowMode: 'array' }).catch((error: unknown) => {
        throw toRefused(error);
      });
    if (options.writeId) {
      // A dead server's COMMIT may still be on its way. Its transaction holds this lock until that is settled.
      await run('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [options.writeId]).catch(
        async (error: unknown) => {
          await client.end();
          throw error;
        },
      );
    }
    return {
      lockClause: 'FOR UPDATE',
      async table(name) {
        const { rows } = await run(COLUMNS, [quoteTable(name), name]);
        return rows.length > 0 ? tableOf(run, name, rows) : undefined;
      },
      totalChanges: async () => Number((await run(TOTAL_CHANGES)).rows[0]?.[0]),
      async commit() {
        await client.query('COMMIT').catch((error: unknown) => {
          throw isAnswer(error) ? toRefused(error) : new Refused('outcome_unknown', messageOf(error));
        });
      },
      close: () => client.end(),
    };
  };
}
