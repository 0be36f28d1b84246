import type { FastifyInstance } from 'fastify';
import type { LedgerRecord, LedgerRecordKind } from '#generated/api.ts';
import type { Change, Reader, Services } from './context.ts';
import type { Handler, OperationId } from './handlers.ts';
import type { Job } from './jobs.ts';
import type { Migrations } from './store/migrate.ts';

/** Follows from a ledger record, in the same transaction. Throwing a Problem refuses the whole command. */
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

/** All that a folder of `features/` gives the platform. */
export interface Feature {
  migrations?: Migrations;
  handlers?: Handler[];
  reactions?: Reaction[];
  guards?: Guard[];
  jobs?: Job[];
  /** Runs at every start, after migrations and before any request. */
  start?: (services: Services, app: FastifyInstance) => void | Promise<void>;
  stop?: (services: Services) => Promise<void>;
}
