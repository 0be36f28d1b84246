import type { Feature } from '#server/platform/feature.ts';
import { query, type Handler } from '#server/platform/handlers.ts';
import { conflict, Problem } from '#server/platform/problem.ts';
import { findCase } from '#server/work/index.ts';
import {
  askForAcceptance,
  checksOfRequest,
  decideAcceptance,
  getAcceptance,
  readAcceptance,
} from './acceptance.ts';
import { downloadAttachment, dropOldUploads, uploadAttachment } from './attachments.ts';
import { replyToCustomer, takeRequest, writeOnRequest } from './conversation.ts';
import { reactions } from './follow-case.ts';
import { getRequest, listRequests, projectRequest, requestOfCase } from './projection.ts';
import { requestReminders } from './reminders.ts';
import { sendRequest } from './send-request.ts';
import { migrations } from './tables.ts';

const preview = query('previewRequest', async (reader, { params }) => {
  const { db } = reader;
  const { id } = await findCase(db, params.id);
  const request = await requestOfCase(db, id);
  if (!request) return { request: null, acceptance: null, checks: null };
  return {
    request: await projectRequest(db, id, 'staff'),
    acceptance: request.acceptance && (await readAcceptance(db, request, 'staff')),
    checks: await checksOfRequest(reader, request),
  };
});

const WRITTEN_FOR_CUSTOMERS = new Set(['not_waiting', 'stale_summary', 'idempotency_key_reused']);

/** Other features may refuse to close or reopen the case, and their reasons are for staff. */
const decideDiscreetly: Handler = {
  ...decideAcceptance,
  handle: (exchange) =>
    decideAcceptance.handle(exchange).catch((error: unknown) => {
      if (error instanceof Problem && error.status === 409 && !WRITTEN_FOR_CUSTOMERS.has(error.code))
        conflict(
          'not_ready',
          'We still have something to finish on our side. Please try again later, or write to us.',
        );
      throw error;
    }),
};

export const feature: Feature = {
  migrations,
  reminders: requestReminders,
  handlers: [
    listRequests,
    getRequest,
    sendRequest,
    uploadAttachment,
    downloadAttachment,
    writeOnRequest,
    getAcceptance,
    decideDiscreetly,
    preview,
    replyToCustomer,
    askForAcceptance,
  ],
  reactions,
  inboxDeciders: { request: takeRequest },
  jobs: [dropOldUploads],
};
