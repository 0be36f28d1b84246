import { setMaxListeners } from 'node:events';
import type { FastifyInstance } from 'fastify';
import { FEATURES, MIGRATIONS } from './features.ts';
import { LOOKUPS } from './lookups.ts';
import type { ServerOptions, Services } from './platform/context.ts';
import type { Feature } from './platform/feature.ts';
import { createHttpApp } from './platform/http/app.ts';
import { serveConsole } from './platform/http/console-files.ts';
import { drain } from './platform/http/drain.ts';
import { serveHealth } from './platform/http/health.ts';
import { serveMcp } from './platform/http/mcp.ts';
import { serveContract } from './platform/http/routes.ts';
import { serveHub } from './platform/hub/routes.ts';
import { Jobs } from './platform/jobs.ts';
import { Outbox } from './platform/outbox.ts';
import { readSettings, type Settings } from './platform/settings.ts';
import { migrate } from './platform/store/migrate.ts';
import { openStore } from './platform/store/open.ts';
import { Readiness } from './platform/store/readiness.ts';
import { readSetting, writeSetting } from './platform/store/settings.ts';
import type { Store } from './platform/store/store.ts';
import { Workers } from './platform/workers/workers.ts';
import workerUrl from './worker.ts?thread';

export interface Server {
  app: FastifyInstance;
  services: Services;
  /** Starts background work and takes connections. Gives the console's address. */
  listen: (where: { host: string; port: number }) => Promise<string>;
  close: () => Promise<void>;
}

/** Mock data holds tokens that everyone knows, so the two kinds of data never stand in for each other. */
function requireSameMode(store: Store, mock: boolean): Promise<void> {
  return store.write(async (db) => {
    const mode = mock ? 'mock' : 'real';
    const stored = await readSetting(db, 'mode');
    if (stored === undefined) return writeSetting(db, 'mode', mode);
    if (stored === mode) return;
    throw new Error(
      `This is ${stored} data. Serve it ${mock ? 'without' : 'with'} --demo, or choose another --data.`,
    );
  });
}

async function prepareStore(options: ServerOptions, settings: Settings): Promise<Store> {
  const store = await openStore(options, settings.DATABASE_READERS);
  try {
    await store.alone(async () => {
      await migrate(store, MIGRATIONS);
      await requireSameMode(store, options.mock);
    });
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

export async function createServer(options: ServerOptions, extraFeatures: Feature[] = []): Promise<Server> {
  const features = [...extraFeatures, ...FEATURES];
  const settings = readSettings(options.env);
  const store = await prepareStore(options, settings);
  const app = await createHttpApp(options, settings);
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const outbox = new Outbox(store, (err) => app.log.error({ err }, 'events could not be delivered'));
  const jobs = new Jobs();
  const workers = new Workers(workerUrl, settings);
  const services: Services = {
    options,
    settings,
    features,
    guards: features.flatMap(({ guards = [] }) => guards),
    vetoes: features.flatMap(({ vetoes = [] }) => vetoes),
    reactions: features.flatMap(({ reactions = [] }) => reactions),
    lookups: LOOKUPS,
    store,
    readiness: new Readiness(store, app.log),
    outbox,
    jobs,
    workers,
    log: app.log,
    closing: shutdown.signal,
  };

  async function close(): Promise<void> {
    shutdown.abort();
    await drain(app);
    await jobs.stop();
    for (const feature of features) await feature.stop?.(services);
    await workers.close();
    await outbox.stop();
    await store.close();
  }

  try {
    await outbox.start();
    for (const job of features.flatMap((feature) => feature.jobs ?? [])) jobs.add(services, job);
    // A first start makes files, such as the signing key, in a folder that servers may share.
    await store.alone(async () => {
      for (const feature of features) await feature.start?.(services, app);
    });
    serveHealth(app, services);
    serveContract(
      app,
      services,
      features.flatMap((feature) => feature.handlers ?? []),
    );
    serveHub(app, services);
    serveMcp(app, services);
    await serveConsole(app, options);
  } catch (error) {
    // Its timers and connections would keep alive a process that serves nothing.
    await close();
    throw error;
  }

  return {
    app,
    services,
    async listen(where) {
      const origin = await app.listen(where);
      jobs.start();
      return origin + options.basePath;
    },
    close,
  };
}
