import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Reader, Services } from '../context.ts';
import { readSetting, writeSetting } from '../store/settings.ts';

/** Where browsers find this installation. No URL ends in a slash. */
export interface Addresses {
  /** This server as seen from outside a proxy, base path included. */
  publicUrl?: string;
  /** The console, when it is hosted elsewhere as static files. */
  consoleUrl?: string;
  /** Further origins whose pages may call the API and the hub. */
  allowOrigin?: string[];
}

declare module '../context.ts' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it merges into the platform's options
  interface ServerOptions extends Addresses {}
}

declare module 'fastify' {
  interface FastifyInstance {
    ownAddresses: Addresses;
  }
}

const CONSOLE_URL = 'console_url';

export function allowedOriginsOf({ consoleUrl, allowOrigin = [] }: Addresses): string[] {
  return consoleUrl ? [...allowOrigin, new URL(consoleUrl).origin] : allowOrigin;
}

/** This server as the browser behind a request knows it. */
export function serverUrlFor(request: FastifyRequest, { options }: Services): string {
  return options.publicUrl ?? `${request.protocol}://${request.host}${options.basePath}`;
}

/** Stores the console's address, because jobs and the CLI make links with no request to learn it from. */
export function rememberConsoleUrl({ options, store }: Services, app: FastifyInstance): void {
  app.addHook('onListen', () => {
    const own = app.listeningOrigin.replace(/\/\/(0\.0\.0\.0|\[::\])/, '//localhost') + options.basePath;
    return store.write((db) => writeSetting(db, CONSOLE_URL, options.consoleUrl ?? options.publicUrl ?? own));
  });
}

export async function linkTo({ db }: Pick<Reader, 'db'>, page: string): Promise<string> {
  return ((await readSetting(db, CONSOLE_URL)) ?? '') + page;
}
