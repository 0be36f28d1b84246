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

/** A connector's secrets, which it reads by name and keeps out of what it says. */
export class Secrets {
  readonly #names: readonly string[];
  readonly #environment: Environment;

  constructor(names: readonly string[], environment: Environment) {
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
}
