import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import createClient, { type Client } from 'openapi-fetch';
import { ApiError, isTransient } from '#core/service/api-error.ts';
import type { paths } from '#generated/api.ts';
import { WholeRequest, wholeResponse, type Send } from './send.ts';

export interface LinkOptions {
  /** The console's address, such as `http://127.0.0.1:4400`. */
  url: string;
  token: string;
  /**
   * Names this run. Its commands are then keyed by their order, so running the same program again with the
   * same name repeats nothing and picks up where it stopped. Make the calls of such a run one at a time.
   */
  runId?: string;
  /** How long to keep trying a server that cannot be reached. Two minutes by default. */
  retryForMs?: number;
  signal?: AbortSignal;
  fetch?: (request: Request) => Promise<Response>;
  /** Takes the place of `fetch`, at less cost. No answer can then be read as a stream. */
  send?: Send;
}

/** Every route of openapi.yaml, typed, with keys and retries taken care of. A refusal is thrown as an ApiError. */
export type Link = Client<paths>;

const DEFAULT_RETRY_FOR_MS = 120_000;
/** For a caller whose own client would give up first. */
export const BRIEF_RETRY_MS = 5000;
const LONGEST_PAUSE_MS = 5000;

function pauseMs(attempt: number, response?: Response): number {
  const asked = Number(response?.headers.get('Retry-After')) * 1000;
  return asked || Math.min(LONGEST_PAUSE_MS, 100 * 2 ** attempt) * (0.5 + Math.random() / 2);
}

async function sendOnce(request: Request, options: LinkOptions): Promise<Response> {
  const { signal, send, fetch: usual = fetch } = options;
  if (send && request instanceof WholeRequest) return wholeResponse(await send(request.toSend(signal)));
  const streaming = await usual(new Request(request.clone(), { signal }));
  // Read whole here, because a reply can also be lost halfway through its body.
  return new Response(streaming.status === 204 ? null : await streaming.arrayBuffer(), streaming);
}

async function sendUntilAnswered(request: Request, options: LinkOptions): Promise<Response> {
  const { signal, retryForMs = DEFAULT_RETRY_FOR_MS } = options;
  const giveUpAt = Date.now() + retryForMs;
  for (let attempt = 0; ; attempt++) {
    let response: Response | undefined;
    try {
      response = await sendOnce(request, options);
      if (!isTransient(response.status) || Date.now() >= giveUpAt) return response;
    } catch (cause) {
      signal?.throwIfAborted();
      if (Date.now() >= giveUpAt)
        throw new Error(`Countersign cannot be reached at ${options.url}.`, { cause });
    }
    await setTimeout(pauseMs(attempt, response), undefined, { signal });
  }
}

export function createLink(options: LinkOptions): Link {
  const run = options.runId ?? randomUUID();
  let commands = 0;
  return createClient<paths>({
    baseUrl: `${options.url.trim().replace(/\/+$/, '')}/api/v1`,
    headers: { Authorization: `Bearer ${options.token.trim()}` },
    Request: options.send ? WholeRequest : Request,
    async fetch(request) {
      if (request.method !== 'GET' && !request.headers.has('Idempotency-Key')) {
        request.headers.set('Idempotency-Key', `${encodeURIComponent(run)}:${++commands}`);
      }
      const response = await sendUntilAnswered(request, options);
      if (response.ok) return response;
      throw new ApiError(response.status, await response.json().catch(() => undefined));
    },
  });
}

/** The body of a call. A link throws on a refusal, so there always is one. */
export async function bodyOf<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

export interface WaitOptions {
  /** Return after about this long, even if the outcome is still pending. By default, wait for it. */
  seconds?: number;
}

const SECONDS_A_POLL = 25;

/** Repeats a long poll until its value is no longer pending, or the time is up. */
export async function waitFor<Value>(
  poll: (wait: number) => Promise<{ data?: Value }>,
  isPending: (value: Value) => boolean,
  { seconds = Infinity }: WaitOptions = {},
): Promise<Value> {
  const until = Date.now() + seconds * 1000;
  for (;;) {
    const left = Math.max(0, Math.ceil((until - Date.now()) / 1000));
    const value = await bodyOf(poll(Math.min(SECONDS_A_POLL, left)));
    if (!isPending(value) || Date.now() >= until) return value;
  }
}
