import { unescape } from 'node:querystring';
import { Refused } from './result.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where a target is: written out, or held by an environment variable. */
export type Address = string | { env: string };

/** The value, and the parts of it that a target might quote by themselves. */
function formsOf(secret: string): string[] {
  const passwords = [/:\/\/[^:/]*:([^/]+)@/, /[?&]password=([^&]+)/].map((form) => form.exec(secret)?.[1]);
  const credential = /^\w+ +(\S+)$/.exec(secret)?.[1];
  return [secret, credential, ...passwords]
    .filter((part) => part !== undefined)
    .flatMap((part) => [part, unescape(part), encodeURIComponent(part), JSON.stringify(part).slice(1, -1)]);
}

/** The reason for a failure is stored, and a copy of the store must lead to no other system. */
export function withoutAddress(reason: string, address: string): string {
  const host = URL.parse(address)?.hostname;
  return [address, ...(host?.includes('.') ? [host] : [])].reduce(
    (rest, part) => rest.replaceAll(part, '[address]'),
    // Node names the number that the host led to.
    reason.replace(/\b((?:connect|getaddrinfo) E[A-Z_]+) \S+/g, '$1 [address]'),
  );
}

/** A connector's secrets, which it reads by name and keeps out of what it says. */
export class Secrets {
  readonly #names: readonly string[];
  readonly #environment: Environment;
  readonly #address: string | undefined;

  /** `address` is one that was written out, and so is stored. */
  constructor(names: readonly string[], environment: Environment, address?: string) {
    this.#address = address;
    this.#names = names;
    this.#environment = environment;
  }

  get(name: string): string {
    const value = this.#environment[name]?.trim();
    if (!value)
      throw new Refused('unreachable', `The environment variable ${name} is not set on the server.`);
    return value;
  }

  locate(address: Address): string {
    return typeof address === 'string' ? address : this.get(address.env);
  }

  readonly scrub = (text: string): string =>
    this.#names
      .flatMap((name) => formsOf(this.#environment[name]?.trim() ?? ''))
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .reduce((scrubbed, secret) => scrubbed.replaceAll(secret, '[secret]'), text);

  readonly scrubFault = (reason: string): string =>
    this.#address ? withoutAddress(this.scrub(reason), this.#address) : this.scrub(reason);
}
