import { randomUUID } from 'node:crypto';
import { refTo } from '#core/cases/paper-ref.ts';
import { hashJson } from '#core/json/hash.ts';
import { excerpt } from '#core/text/words.ts';
import type { ClientRequest, NewRequest, NormalisedArrival, Paper } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { preparedCommand, type Handler } from '#server/platform/handlers.ts';
import { Problem } from '#server/platform/problem.ts';
import { addSearchAlias } from '#server/platform/search.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import {
  describeHandles,
  dropHandles,
  manifestOfCase,
  maskIdentifiers,
  moduleForRequest,
  moveHandles,
  openCase,
  storePaper,
  type CaseRow,
} from '#server/work/index.ts';
import { attach, prepareFiles, type PreparedFiles } from './attachments.ts';
import { addEntry } from './entries.ts';
import { putRequestInInbox } from './inbox-item.ts';
import { findRequestOfCase, projectRequest } from './projection.ts';

const ARRIVAL = 'normalised-arrival';

async function reporterOf(change: Change, caseId: string): Promise<string> {
  const { db, actor } = change;
  const { email } = await db
    .selectFrom('principals')
    .select('email')
    .where('id', '=', actor.id)
    .executeTakeFirstOrThrow();
  return email ? maskIdentifiers(change, caseId, email) : actor.id;
}

async function storeArrival(
  change: Change,
  onCase: CaseRow,
  requestId: string,
  wanted: NewRequest,
  files: Paper[],
): Promise<void> {
  const body = await storePaper(change, onCase, {
    key: 'request',
    title: onCase.title,
    markdown: onCase.description,
  });
  const document: NormalisedArrival = {
    channel: 'portal',
    origin_key: requestId,
    received_at: change.now,
    reporter: await reporterOf(change, onCase.id),
    subject: onCase.title,
    body: refTo(body),
    identifiers: await describeHandles(change.db, onCase.id),
    attachments: files.map((file) => ({
      name: file.file_name,
      media_type: file.media_type,
      bytes: file.bytes,
      paper: refTo(file),
      scan: { result: 'passed', checks: ['size', 'type'] },
    })),
    mirrors: [],
    hints: { urgent: wanted.urgent ?? false },
    intake: { outcome: 'opened', case_id: onCase.id },
  };
  const { papers } = await manifestOfCase(change.db, onCase.id);
  const key = papers.find(({ contract }) => contract === ARRIVAL)?.key;
  await storePaper(change, onCase, { key, contract: ARRIVAL, title: `Arrival of ${requestId}`, document });
}

async function openRequest(
  change: Change,
  body: NewRequest,
  draftId: string,
  prepared: PreparedFiles,
): Promise<ClientRequest> {
  const { db, actor, now } = change;
  const { customer_id } = actor;
  if (!customer_id)
    throw new Problem(403, 'no_organisation', 'Your account does not belong to an organisation.');
  const origin = hashJson([actor.id, body, body.origin_key ?? now]);
  const earlier = await db
    .selectFrom('requests')
    .select('case_id')
    .where('origin', '=', origin)
    .executeTakeFirst();
  if (earlier) return projectRequest(db, earlier.case_id, 'customer');

  const id = await change.nextId('RQ');
  const wanted = {
    module: await moduleForRequest(db, body.module),
    title: excerpt(await maskIdentifiers(change, draftId, body.title), 200),
    description: await maskIdentifiers(change, draftId, body.description),
    priority: body.urgent ? ('high' as const) : undefined,
    customer_id,
  };
  const onCase = await openCase(change, wanted, { request_id: id });
  await moveHandles(change, draftId, onCase.id);
  await addSearchAlias(change, onCase.id, id);
  await insertRows(db, 'requests', {
    id,
    case_id: onCase.id,
    opened_seq: onCase.opened_seq,
    customer_id,
    origin,
    title: body.title.trim(),
    sent_at: now,
    updated_at: now,
    stage_since: now,
  });

  const files = await attach(change, onCase, prepared, body.attachment_ids);
  await storeArrival(
    change,
    onCase,
    id,
    body,
    files.map(({ paper }) => paper),
  );
  const request = await findRequestOfCase(db, onCase.id);
  await putRequestInInbox(
    change,
    request,
    'New request',
    await addEntry(change, request, { kind: 'request', text: body.description, files }),
  );
  return projectRequest(db, onCase.id, 'customer');
}

export const sendRequest: Handler = {
  operationId: 'sendRequest',
  async handle(exchange) {
    // Its handles are made before its case has an id, and stand under this one until then.
    const draftId = randomUUID();
    const send = preparedCommand(
      'sendRequest',
      (reader, { body }) => prepareFiles(reader, draftId, body.attachment_ids),
      (change, { body }, prepared) => openRequest(change, body, draftId, prepared),
    );
    return send.handle(exchange).finally(() => dropHandles(exchange.reader, draftId));
  },
};
