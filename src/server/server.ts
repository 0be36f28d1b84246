import { setMaxListeners } from 'node:events';
import { mkdir } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import type { ServerOptions, Services } from './platform/context.ts';
import type { Feature } from './platform/feature.ts';
import { createHttpApp } from './platform/http/app.ts';
import { serveConsole } from './platform/http/console-files.ts';
import { serveContract } from './platform/http/routes.ts';
import { serveHub } from './platform/hub/routes.ts';
import { Jobs } from './platform/jobs.ts';
import { Outbox } from './platform/outbox.ts';
import { migrate, type Migrations } from './platform/store/migrate.ts';
import { platformMigrations } from './platform/store/schema.ts';
import { readSetting, writeSetting } from './platform/store/settings.ts';
import { openSqlite } from './platform/store/sqlite.ts';
import { Store } from './platform/store/store.ts';

export interface Server {
  app: FastifyInstance;
  services: Services;
  /** Starts background work and takes connections. Gives the console's address. */
  listen: (where: { host: string; port: number }) => Promise<string>;
  close: () => Promise<void>;
}

const FEATURES = Object.values(
  import.meta.glob<Feature>('./features/*/feature.ts', { eager: true, import: 'feature' }),
);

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

async function openStore(options: ServerOptions, features: readonly Feature[]): Promise<Store> {
  await mkdir(options.dataDir, { recursive: true, mode: 0o700 });
  const store = new Store(openSqlite(options.dataDir));
  try {
    const migrations = features.reduce<Migrations>(
      (all, feature) => ({ ...all, ...feature.migrations }),
      platformMigrations,
    );
    await migrate(store, migrations);
    await requireSameMode(store, options.mock);
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

export async function createServer(options: ServerOptions, extraFeatures: Feature[] = []): Promise<Server> {
  const features = [...extraFeatures, ...FEATURES];
  const store = await openStore(options, features);
  const app = await createHttpApp(options);
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const outbox = new Outbox(store, (err) => app.log.error({ err }, 'events could not be delivered'));
  const jobs = new Jobs();
  const services: Services = {
    options,
    features,
    store,
    outbox,
    jobs,
    log: app.log,
    closing: shutdown.signal,
  };

  await outbox.start();
  for (const job of features.flatMap((feature) => feature.jobs ?? [])) jobs.add(services, job);
  for (const feature of features) await feature.start?.(services, app);
  for (const path of new Set(['/healthz', `${options.basePath}/healthz`]))
    app.get(path, () => ({ ok: true }));
  serveContract(app, services);
  serveHub(app, services);
  await serveConsole(app, options);

  return {
    app,
    services,
    async listen(where) {
      const origin = await app.listen(where);
      jobs.start();
      return origin + options.basePath;
    },
    async close() {
      shutdown.abort();
      await app.close();
      await jobs.stop();
      for (const feature of features) await feature.stop?.(services);
      await outbox.stop();
      await store.close();
    },
  };
}
