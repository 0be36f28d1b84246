import type { FastifyBaseLogger } from 'fastify';
import type { LedgerRecord, Member, RealtimeEvents, Role } from '#generated/api.ts';
import type { Feature } from './feature.ts';
import type { Jobs } from './jobs.ts';
import type { LedgerEntry } from './ledger.ts';
import type { Outbox } from './outbox.ts';
import type { Readiness } from './store/readiness.ts';
import type { Store } from './store/store.ts';
import type { Database } from './store/tables.ts';
import type { Workers } from './workers/workers.ts';

export interface Clock {
  now(): Date;
}

export interface ServerOptions {
  dataDir: string;
  /** PostgreSQL. Without it, the store is a SQLite file in `dataDir`. */
  databaseUrl?: string;
  /** Empty, or a prefix such as `/console`. */
  basePath: string;
  /** The built app. Without it, only the API and the hub are served. */
  appDir?: string;
  mock: boolean;
  clock: Clock;
  /** Where secrets and tuning come from. */
  env: Record<string, string | undefined>;
}

export interface Principal extends Member {
  customer_id: string | null;
}

/** The parts of a running server that features share. */
export interface Services {
  options: ServerOptions;
  features: readonly Feature[];
  store: Store;
  readiness: Readiness;
  outbox: Outbox;
  jobs: Jobs;
  workers: Workers;
  log: FastifyBaseLogger;
  /** Aborts when the server begins to shut down. */
  closing: AbortSignal;
}

export interface Reader {
  db: Database;
  actor: Principal;
  now: string;
  services: Services;
}

export type Group = `case:${string}` | `gates:${Role}` | 'control' | `client:${string}`;
export type Announcement = Omit<RealtimeEvents, 'seq_no'>;

/** One transaction. Nothing in it may wait on the outside world, because every other command waits for it. */
export interface Change extends Reader {
  /** Appends to the ledger. Reactions to the record run when the command's own work is done. */
  record(entry: LedgerEntry): Promise<LedgerRecord>;
  /** Tells hub groups about a record, once it has committed. */
  announce(record: LedgerRecord, event: Announcement, groups: Group[]): void;
  /** A role that depends on the resource. A repeat of the command is checked for it again. */
  requireRole(role: Role): Promise<void>;
  /** The next readable id, such as `GT-12`. */
  nextId(prefix: string): Promise<string>;
}

/** The server acting by itself: expiry, execution, its own checks. */
export const SYSTEM: Principal = {
  id: 'system',
  name: 'Countersign',
  kind: 'system',
  roles: [],
  customer_id: null,
};

export function readerFor(services: Services, actor: Principal = SYSTEM): Reader {
  return { db: services.store.db, actor, now: services.options.clock.now().toISOString(), services };
}
