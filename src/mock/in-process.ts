import type { FastifyInstance } from 'fastify';
import { fetchInProcess } from '#server/platform/http/in-process.ts';

/** Set on the mock's own requests, which the fault switches spare. */
export const SCRIPTED_HEADER = 'x-mock-script';

export const scriptedFetch = (app: FastifyInstance): ((request: Request) => Promise<Response>) =>
  fetchInProcess(app, { [SCRIPTED_HEADER]: '1' });
