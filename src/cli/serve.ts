import { BlockList, isIPv6 } from 'node:net';
import { join, resolve } from 'node:path';
import { createServer, type Server } from '../server/server.ts';

export interface ServeOptions {
  demo?: boolean;
  port: number;
  host: string;
  data?: string;
  basePath: string;
  exposeDemo?: boolean;
}

function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return host.toLowerCase() === 'localhost' || loopback.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}

async function create({ demo, data, basePath }: ServeOptions): Promise<Server> {
  const dataDir = resolve(data ?? join('.countersign', demo ? 'demo' : 'data'));
  const options = { dataDir, basePath, appDir: join(import.meta.dirname, '../app'), env: process.env };
  if (!demo) return createServer({ ...options, mock: false, clock: { now: () => new Date() } });
  return (await import('../mock/mock-server.ts')).createMockServer(options);
}

export async function serve(options: ServeOptions): Promise<void> {
  const { demo, host, port, exposeDemo } = options;
  if (demo && !exposeDemo && !isLoopback(host)) {
    throw new Error(
      `The mock lets anyone sign in as anyone, so it listens on loopback only. To serve it on ${host} all the same, add --expose-demo.`,
    );
  }
  const server = await create(options);
  const url = await server.listen({ host, port }).catch(async (error: NodeJS.ErrnoException) => {
    await server.close();
    throw error.code === 'EADDRINUSE'
      ? new Error(`Port ${port} is in use. Choose another with --port.`)
      : error;
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
  console.log(`Countersign${demo ? ' (mock data)' : ''} is at ${url}`);
}
