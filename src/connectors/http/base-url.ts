import { unescape } from 'node:querystring';
import { Refused } from '../result.ts';

export function baseUrlFault(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return 'must start with http:// or https://';
  return url.username || url.password || url.search || url.hash
    ? 'must have no credentials, query or fragment'
    : undefined;
}

/** The part of the web that one connector may reach. */
export class BaseUrl {
  readonly #origin: string;
  readonly #prefix: string;

  constructor(text: string) {
    const fault = baseUrlFault(text);
    if (fault) throw new Refused('unreachable', `The base URL ${fault}.`);
    const url = new URL(text);
    this.#origin = url.origin;
    this.#prefix = url.pathname.replace(/\/+$/, '');
  }

  get href(): string {
    return this.#origin + this.#prefix;
  }

  /** A path must be the one that is sent, or a person would approve one address and another would be called. */
  resolve(path: string): URL {
    const url = path.startsWith('/') ? new URL(this.#origin + this.#prefix + path) : undefined;
    if (url && !hasDotSegment(path.split('?')[0] ?? '') && this.contains(url)) return url;
    throw new Refused('out_of_scope', `${path} is not a plain path under the connector's base URL.`);
  }

  contains({ origin, pathname, username, password }: URL): boolean {
    const isUnder = pathname === this.#prefix || pathname.startsWith(`${this.#prefix}/`);
    return origin === this.#origin && isUnder && !username && !password && !hasDotSegment(pathname);
  }
}

/** Some servers decode %2F, or drop what follows a semicolon, before they resolve a path. */
function hasDotSegment(path: string): boolean {
  return /(^|[/\\])\.\.?($|[/\\;])/.test(unescape(path));
}
