import { BlockList, isIPv6 } from 'node:net';
import { join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { issueSetupLink } from '#server/people/index.ts';
import type { Addresses } from '#server/platform/auth/addresses.ts';
import { createServer, type Server } from '#server/server.ts';
import { loadPlugins } from './plugins.ts';

export interface Installation extends Addresses {
  demo?: boolean;
  data?: string;
  databaseUrl?: string;
  basePath?: string;
  plugin?: string[];
}

export interface ServeOptions extends Installation {
  port: number;
  host: string;
  exposeDemo?: boolean;
}

function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return host.toLowerCase() === 'localhost' || loopback.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}

function basePathOf({ basePath, publicUrl }: Installation): string {
  if (!publicUrl) return basePath ?? '';
  const path = new URL(publicUrl).pathname.replace(/\/$/, '');
  if (basePath === undefined || basePath === path) return path;
  throw new Error(`The path of --public-url must be the --base-path, ${basePath || '/'}.`);
}

export function dataDirOf({ demo, data }: Installation): string {
  return resolve(data ?? join('.countersign', demo ? 'demo' : 'data'));
}

export async function openInstallation(installation: Installation): Promise<Server> {
  const { demo, databaseUrl, publicUrl, consoleUrl, allowOrigin } = installation;
  const options = {
    dataDir: dataDirOf(installation),
    basePath: basePathOf(installation),
    appDir: join(import.meta.dirname, '../app'),
    env: process.env,
    plugins: await loadPlugins(installation.plugin ?? []),
    databaseUrl,
    publicUrl,
    consoleUrl,
    allowOrigin,
  };
  if (!demo) return createServer({ ...options, mock: false, clock: { now: () => new Date() } });
  return (await import('#mock/mock-server.ts')).createMockServer(options);
}

export async function serve(options: ServeOptions): Promise<void> {
  const { demo, host, port, exposeDemo } = options;
  if (demo && !exposeDemo && !isLoopback(host)) {
    throw new Error(
      `The mock lets anyone sign in as anyone, so it listens on loopback only. To serve it on ${host} all the same, add --expose-demo.`,
    );
  }
  // By default V8 lets the heap grow to four times what is in use, which doubles the peak of a large write.
  setFlagsFromString('--heap-growing-percent=30');
  const server = await openInstallation(options);
  const url = await server.listen({ host, port }).catch(async (error: NodeJS.ErrnoException) => {
    await server.close();
    throw error.code === 'EADDRINUSE'
      ? new Error(`Port ${port} is in use. Choose another with --port.`)
      : error;
  });
  const setupLink = await issueSetupLink(server.services);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());

  const lines = [`Countersign${demo ? ' (mock data)' : ''} is at ${url}`];
  if (options.publicUrl) lines.push(`Browsers reach it at ${options.publicUrl}`);
  else if (!isLoopback(host)) lines.push('Set --public-url, so that links name the address that people use.');
  if (setupLink)
    lines.push('There is no admin yet. This link makes one, once, within a day:', `  ${setupLink}`);
  console.log(lines.join('\n'));
}
