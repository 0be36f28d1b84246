import pg from 'pg';
import type { ConnectorLimits } from '#core/writes/connector-limits.ts';
import { LIMITS } from '#core/service/limits.ts';
import { messageOf, Refused } from '#connectors/result.ts';
import { KeepAlive } from '../keep-alive.ts';
import { Overtaken, stayedLocked, tooManyBytes } from '../refusals.ts';

export type Text = string | null;
export type Answer = pg.QueryArrayResult<Text[]>;

export interface Connection {
  /** Exactly one statement: the extended protocol takes no more, whatever the text holds. */
  query(text: string, values?: unknown[]): Promise<Answer>;
  /** Several statements of our own. */
  script(text: string): Promise<void>;
  end(): Promise<void>;
}

const TIMED_OUT = '57014';
const LOCKED = '55P03';
const OVERTAKEN = ['40001', '40P01'];
const CERTIFICATE_ADVICE =
  " The server's certificate was not accepted. Add sslrootcert=FILE to the URL to trust your provider's authority, or set sslmode=no-verify to encrypt without checking it.";

/** An ERROR is the server's own no. Anything else means that the connection is lost. */
const isAnswer = (error: unknown): error is pg.DatabaseError =>
  error instanceof pg.DatabaseError && !/^(08|57P|25P03)/.test(error.code ?? '');

function toRefused(error: unknown, limits: ConnectorLimits): Refused {
  if (error instanceof Refused) return error;
  if (!isAnswer(error)) return new Refused('unreachable', messageOf(error));
  const { code = '', message, hint } = error;
  if (code === LOCKED) return stayedLocked(limits.lock_wait_ms);
  if (OVERTAKEN.includes(code))
    return new Overtaken('rows_changed', `Its rows keep being changed by others: ${message}.`);
  return new Refused(code === TIMED_OUT ? 'timed_out' : 'rejected', hint ? `${message}. ${hint}` : message);
}

const getTypeParser = (type: number): ((text: string) => string) =>
  type === Number(pg.types.builtins.BOOL) ? (text) => String(text === 't') : (text) => text;

export async function connect(url: string, limits: ConnectorLimits): Promise<Connection> {
  const timeoutMs = limits.timeout_ms;
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({
      connectionString: url,
      application_name: 'countersign',
      connectionTimeoutMillis: timeoutMs,
      query_timeout: timeoutMs * 2,
      types: { getTypeParser },
    });
    // A lost connection also fails the next query, which is where it is reported.
    client.on('error', () => undefined);
    await client.connect();
  } catch (error) {
    await client?.end();
    const message = messageOf(error);
    throw new Refused(
      'unreachable',
      /certificate/i.test(message) ? `${message}.${CERTIFICATE_ADVICE}` : message,
    );
  }

  // One SELECT can ask for gigabytes, and the client would hold them all.
  const { stream } = client.connection;
  let received = 0;
  stream.on('data', ({ length }: Buffer) => {
    if ((received += length) > 2 * LIMITS.writeBytes) stream.destroy(tooManyBytes());
  });
  const keepAlive = new KeepAlive(() => client.query(';'), timeoutMs);
  const send = (config: pg.QueryArrayConfig & { queryMode?: 'extended' }): Promise<Answer> => {
    received = 0;
    return keepAlive
      .during(() => client.query<Text[]>(config))
      .catch((error: unknown) => {
        throw toRefused(error, limits);
      });
  };
  return {
    query: (text, values) => send({ text, values, rowMode: 'array', queryMode: 'extended' }),
    script: async (text) => void (await send({ text, rowMode: 'array' })),
    end: () => keepAlive.stop().then(() => client.end()),
  };
}
