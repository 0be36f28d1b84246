import type { FastifyBaseLogger } from 'fastify';
import type { CaseAgents, Principal, RegisterTerms } from '#core/access/can.ts';
import type {
  LedgerRecord,
  LedgerRecordKind,
  ModuleLink,
  operations,
  RealtimeEvents,
  Role,
} from '#generated/api.ts';
import type { LedgerEntry } from './ledger.ts';
import type { Group, Outbox } from './outbox.ts';
import type { Settings } from './settings.ts';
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
  /** Gives the settings, and the secrets that an admin names in Control. */
  env: Record<string, string | undefined>;
}

export interface JobControl {
  /** Runs the jobs that wait for records of these kinds. */
  wake(kinds: readonly LedgerRecordKind[]): void;
  /** Runs every job now, and waits for them and for whatever they wake. For when the clock has been moved. */
  settle(): Promise<void>;
  idle(): Promise<void>;
  /** For each job, by how many seconds its next success on this server is overdue. */
  lags(): [job: string, seconds: number][];
}

/** The parts of a running server that features share. */
export interface Services {
  options: ServerOptions;
  settings: Settings;
  features: readonly Hooks[];
  /** Gathered from the features once, since every command goes through them. */
  guards: readonly Guard[];
  vetoes: readonly Veto[];
  reactions: readonly Reaction[];
  lookups: Lookups;
  store: Store;
  readiness: Readiness;
  outbox: Outbox;
  jobs: JobControl;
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

export type OperationId = keyof operations;

/** Looks at a ledger record before anything follows from it, and throws a Problem to refuse the whole command. */
export interface Veto {
  to: readonly LedgerRecordKind[] | 'all';
  check: (reader: Reader, record: LedgerRecord) => Promise<void>;
}

/** Follows from a ledger record, in the same transaction. */
export interface Reaction {
  to: readonly LedgerRecordKind[] | 'all';
  react: (change: Change, record: LedgerRecord) => Promise<void>;
}

export interface Attempt {
  operationId: OperationId;
  /** As openapi.yaml writes it, such as `/cases/{id}/gates`. */
  route: string;
  params: Record<string, string>;
  body: unknown;
}

/** Sees every command before it runs, and throws a Problem to refuse it. */
export type Guard = (reader: Reader, attempt: Attempt) => Promise<void>;

/** Throws a Problem unless the record with this id is the calling agent's to use. */
export type AgentAccess = (reader: Reader, id: string, operationId: OperationId) => Promise<void>;

/** Where a feature takes part in the commands of others, in the order in which they are asked. */
export interface Hooks {
  /** By the start of its route, such as `/gates/{id}`. The server does not start while a route for agents has none. */
  agentAccess?: Record<string, AgentAccess>;
  guards?: Guard[];
  vetoes?: Veto[];
  reactions?: Reaction[];
}

/** What the platform or an area needs to know from a later one, which it may not import. `server/lookups.ts` answers each. */
export interface Lookups {
  registerTerms: (db: Database, agentId: string) => Promise<RegisterTerms | undefined>;
  /** Every module, retired ones included. */
  modules: (db: Database) => Promise<ModuleLink[]>;
  caseAgents: (db: Database, caseId: string) => Promise<CaseAgents | undefined>;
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
