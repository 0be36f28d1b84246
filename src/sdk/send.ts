// A lighter way to the server than `fetch`, whose web streams add about a third to a command's time.
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';

export interface Sent {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
}

export interface Received {
  status: number;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer>;
}

/** One request and its whole answer. */
export type Send = (sent: Sent) => Promise<Received>;

/** As long as `fetch` waits. */
const SILENCE_MS = 300_000;
const utf8 = new TextDecoder();

const REDIRECTS = [301, 302, 303, 307, 308];

const sendOnce: Send = ({ url, body, ...options }) =>
  new Promise((resolve, reject) => {
    const start = /^https:/i.test(url) ? httpsRequest : httpRequest;
    const request = start(url, { ...options, timeout: SILENCE_MS }, (response) => {
      const chunks: Buffer[] = [];
      const { statusCode: status = 0, headers } = response;
      response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
      response.on('end', () =>
        resolve({ status, headers: headers as Received['headers'], body: Buffer.concat(chunks) }),
      );
    });
    request.on('timeout', () => request.destroy(new Error(`No answer came in ${SILENCE_MS / 1000} s.`)));
    request.on('error', reject).end(body);
  });

/** A request that is redirected is handed to `fetch`, which knows what may follow it to another origin. */
export const sendByHttp: Send = async (sent) => {
  const received = await sendOnce(sent);
  if (!REDIRECTS.includes(received.status)) return received;
  const response = await fetch(sent.url, sent as RequestInit);
  const body = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: Object.fromEntries(response.headers), body };
};

/** Keeps its body as it was given, and makes no stream of it. */
export class WholeRequest extends Request {
  readonly #body: Sent['body'];

  constructor(url: string | URL | Request, { body, ...init }: RequestInit = {}) {
    super(url, init);
    this.#body = body as Sent['body'];
  }

  toSend(signal?: AbortSignal): Sent {
    const { url, method, headers } = this;
    return { url, method, headers: Object.fromEntries(headers), body: this.#body, signal };
  }
}

/** Can be read in one piece only. */
export function wholeResponse({ status, headers, body }: Received): Response {
  const text = (): Promise<string> => Promise.resolve(utf8.decode(body));
  return Object.assign(new Response(null, { status, headers }), {
    text,
    json: () => text().then(JSON.parse),
    arrayBuffer: () => Promise.resolve(Uint8Array.from(body).buffer),
  });
}
