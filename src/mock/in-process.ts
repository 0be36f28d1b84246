import type { FastifyInstance } from 'fastify';
import type { Send } from '#sdk/send.ts';
import { sendInProcess } from '#server/platform/http/in-process.ts';

/** Set on the mock's own requests, which the fault switches spare. */
export const SCRIPTED_HEADER = 'x-mock-script';

export const scriptedSend = (app: FastifyInstance): Send => sendInProcess(app, { [SCRIPTED_HEADER]: '1' });
