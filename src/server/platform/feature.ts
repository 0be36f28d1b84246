import type { FastifyInstance } from 'fastify';
import type { Hooks, Services } from './context.ts';
import type { Handler } from './handlers.ts';
import type { Job } from './jobs.ts';
import type { Migrations } from './store/migrate.ts';

/** All that one folder of an area gives the platform. */
export interface Feature extends Hooks {
  migrations?: Migrations;
  handlers?: Handler[];
  jobs?: Job[];
  /** Runs at every start, after migrations and before any request. */
  start?: (services: Services, app: FastifyInstance) => void | Promise<void>;
  stop?: (services: Services) => Promise<void>;
}
