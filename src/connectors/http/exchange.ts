import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { isObject } from '#core/json/json.ts';
import { messageOf, Refused } from '../result.ts';
import type { BaseUrl } from './base-url.ts';

interface Outgoing {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string;
  timeoutMs: number;
}

const MOST_REDIRECTS = 5;
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

/** Whether a request can be followed to a new address and stay the same request. */
const isRedirect = (method: string, status: number): boolean =>
  (method === 'GET' ? [301, 302, 303, 307, 308] : [307, 308]).includes(status);

function toRefused(error: unknown, method: string, isFirstHop: boolean): Refused {
  const cause = error instanceof Error && isObject(error.cause) ? error.cause : {};
  const wasNeverSent = isFirstHop && NEVER_CONNECTED.includes(String(cause.code));
  if (method !== 'GET' && !wasNeverSent) return new Refused('outcome_unknown', messageOf(error));
  if (error instanceof Refused) return error;
  return new Refused(
    error instanceof Error && error.name === 'TimeoutError' ? 'timed_out' : 'unreachable',
    messageOf(error),
  );
}

/** Sends one request, and follows redirects only while they stay under the base URL. */
export async function exchange(
  base: BaseUrl,
  { method, path, headers, body, timeoutMs }: Outgoing,
): Promise<Response> {
  const options = {
    method,
    headers: new Headers(headers),
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(timeoutMs),
  } as const;
  let url = base.resolve(path);
  let hops = 0;
  try {
    for (; hops <= MOST_REDIRECTS; hops++) {
      const response = await fetch(url, options);
      const location = response.headers.get('location');
      if (!location || !isRedirect(method, response.status)) return response;
      await response.body?.cancel();
      url = new URL(location, url);
      if (!base.contains(url))
        throw new Refused('out_of_scope', `${path} redirects outside the connector's base URL.`);
    }
    throw new Refused('rejected', `${path} redirects more than ${MOST_REDIRECTS} times.`);
  } catch (error) {
    throw toRefused(error, method, hops === 0);
  }
}

export async function textOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > LIMITS.jsonBodyBytes)
      throw new Refused(
        'too_large',
        `The answer is above the limit of ${formatBytes(LIMITS.jsonBodyBytes)}.`,
      );
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
