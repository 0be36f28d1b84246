// A lighter way to the server than `fetch`, whose web streams add about a third to a command's time.
import redirecting from 'follow-redirects';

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

export const sendByHttp: Send = ({ url, body, ...sent }) =>
  new Promise((resolve, reject) => {
    const protocol = /^https:/i.test(url) ? redirecting.https : redirecting.http;
    // Without its length, a body is sent in chunks, which some proxies refuse.
    const length = body !== undefined && { 'Content-Length': Buffer.byteLength(body) };
    const options = {
      ...sent,
      headers: { ...sent.headers, ...length },
      timeout: SILENCE_MS,
      maxBodyLength: Infinity,
    };
    const request = protocol.request(url, options, (response) => {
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
