import type { Expression, ExpressionBuilder, SelectQueryBuilder, SqlBool } from 'kysely';
import { scopeOf } from '#core/access/can.ts';
import { stageOf } from '#core/cases/journey-rules.ts';
import { progressOfRequest, statusOfRequest } from '#core/cases/request-progress.ts';
import { handlesIn, withoutHandles } from '#core/text/handles.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type {
  Acceptance,
  ClientRequest,
  ModuleManifest,
  RequestEntry,
  RequestSummary,
} from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { conflict, notFound } from '#server/platform/problem.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import {
  caseTypeOf,
  everyCase,
  manifestOfCase,
  manifestsOf,
  questionStates,
  valuesOfHandles,
  type CaseRow,
} from '#server/work/index.ts';
import type { RequestRow, StoredAttachment } from './tables.ts';

const CASE_COLUMNS = [
  'cases.state',
  'module',
  'stage',
  'case_type',
  'manifest_hash',
  'owner_id',
  'agent_id',
  'priority',
] as const;

export type Request = RequestRow &
  Pick<
    CaseRow,
    'state' | 'module' | 'stage' | 'case_type' | 'manifest_hash' | 'owner_id' | 'agent_id' | 'priority'
  > & {
    masked_title: string;
    acceptance: Acceptance['state'] | null;
    has_open_question: SqlBool;
  };

/** Staff see handles where the customer sees what they wrote. */
export type Audience = 'customer' | 'staff';

function hasOpenQuestion(db: Database, request: ExpressionBuilder<Tables, 'requests'>): Expression<SqlBool> {
  return request.exists(
    request
      .selectFrom('request_entries')
      .innerJoin(questionStates(db).as('questions'), 'questions.id', 'question_id')
      .select('question_id')
      .whereRef('request_entries.request_id', '=', 'requests.id')
      .where('questions.state', '=', 'open'),
  );
}

function requests(db: Database): SelectQueryBuilder<Tables, 'requests' | 'cases' | 'acceptances', Request> {
  return db
    .selectFrom('requests')
    .select((request) => request.parens(hasOpenQuestion(db, request)).as('has_open_question'))
    .innerJoin(everyCase(db).as('cases'), 'cases.id', 'requests.case_id')
    .leftJoin('acceptances', 'acceptances.request_id', 'requests.id')
    .selectAll('requests')
    .select([...CASE_COLUMNS, 'cases.title as masked_title', 'acceptances.state as acceptance']);
}

/** Another organisation's request does not exist. */
export async function findOwnRequest({ db, actor }: Reader, id: string): Promise<Request> {
  const own = requests(db).where('requests.customer_id', '=', scopeOf(actor).customer_id ?? '');
  return (await own.where('requests.id', '=', id).executeTakeFirst()) ?? notFound('request', id);
}

export function requestOfCase(db: Database, caseId: string): Promise<Request | undefined> {
  return requests(db).where('requests.case_id', '=', caseId).executeTakeFirst();
}

export async function findRequestOfCase(db: Database, caseId: string): Promise<Request> {
  return (
    (await requestOfCase(db, caseId)) ??
    conflict('no_request', `${caseId} did not come from a customer’s request.`)
  );
}

function summaryOf(request: Request, manifest: ModuleManifest): RequestSummary {
  const { id, title, sent_at, updated_at, state, acceptance } = request;
  const status = statusOfRequest({
    state,
    acceptance,
    hasOpenQuestion: Boolean(request.has_open_question),
    isTakenUp: request.owner_id !== null || request.agent_id !== null,
  });
  return { id, title, status, stage: stageOf(manifest, request.stage).customer_wording, sent_at, updated_at };
}

/**
 * Rewrites the team's words for the customer, who knows nothing of handles. Only those that stand for what the
 * customer wrote are filled in: the case may hold other people's too.
 */
export async function wordingForCustomer(db: Database, request: Request): Promise<(text: string) => string> {
  const own = await db
    .selectFrom('request_entries')
    .select(['text', 'masked_text as masked', 'attachments'])
    .where('request_id', '=', request.id)
    .where('by_name', 'is not', null)
    .execute();
  const written = [
    { text: request.title, masked: request.masked_title },
    ...own,
    ...own
      .flatMap(({ attachments }) => JSON.parse(attachments) as StoredAttachment[])
      .map(({ name, original }) => ({ text: original?.name ?? '', masked: name })),
  ];
  // A handle that they typed themselves is a guess, and gives nothing away.
  const ids = new Set(
    written.flatMap(({ text, masked }) => handlesIn(masked).filter((id) => !text.includes(`{${id}}`))),
  );
  const values = ids.size === 0 ? [] : [...(await valuesOfHandles(db, request.case_id))];
  const theirs = new Map(values.filter(([id]) => ids.has(id)));
  return (text) => withoutHandles(text, theirs);
}

export async function conversationOf(
  db: Database,
  request: Request,
  audience: Audience,
): Promise<RequestEntry[]> {
  const rows = await db
    .selectFrom('request_entries')
    .leftJoin(questionStates(db).as('questions'), 'questions.id', 'question_id')
    .selectAll('request_entries')
    .select('questions.state')
    .where('request_id', '=', request.id)
    .orderBy('position')
    .execute();
  const isForStaff = audience === 'staff';
  const reword = isForStaff ? String : await wordingForCustomer(db, request);
  return rows.map(({ position, kind, at, question_id, ...row }) => ({
    position,
    kind,
    at,
    by: row.by_name,
    text: isForStaff ? row.masked_text : row.by_name === null ? reword(row.text) : row.text,
    attachments: (JSON.parse(row.attachments) as StoredAttachment[]).map(({ original, ...paper }) =>
      isForStaff ? paper : (original ?? { ...paper, name: reword(paper.name) }),
    ),
    ...(question_id && {
      question: {
        id: question_id,
        is_open: row.state === 'open',
        options: (JSON.parse(row.options) as string[]).map((option) => reword(option)),
      },
    }),
  }));
}

export async function projectRequest(
  db: Database,
  caseId: string,
  audience: Audience,
): Promise<ClientRequest> {
  const request = await findRequestOfCase(db, caseId);
  const manifest = await manifestOfCase(db, caseId);
  const summary = summaryOf(request, manifest);
  const entry = caseTypeOf(manifest, request.case_type).entry_stage;
  const { steps, minutesAhead } = progressOfRequest(manifest, { entry, current: request.stage });
  const isMoving = summary.status === 'received' || summary.status === 'in_progress';
  return {
    ...summary,
    title: audience === 'customer' ? request.title : request.masked_title,
    steps,
    expected_by: isMoving ? secondsAfter(request.stage_since, minutesAhead * 60) : null,
    conversation: await conversationOf(db, request, audience),
  };
}

export const getRequest = query('getRequest', async (reader, { params }) =>
  projectRequest(reader.db, (await findOwnRequest(reader, params.id)).case_id, 'customer'),
);

export const listRequests = query('listRequests', async ({ db, actor }, { query: filter }) => {
  let select = requests(db)
    .where('requests.customer_id', '=', scopeOf(actor).customer_id ?? '')
    .where('requests.opened_seq', '<', descendingFrom(filter))
    .orderBy('requests.opened_seq', 'desc')
    .limit(pageSize(filter) + 1);
  if (filter.needs_me)
    select = select.where((row) =>
      row.or([row('acceptances.state', '=', 'waiting'), hasOpenQuestion(db, row)]),
    );
  const { items, next } = toPage(await select.execute(), filter, (row) => row.opened_seq);
  const manifestOf = await manifestsOf(db, items);
  return { items: items.map((request) => summaryOf(request, manifestOf(request))), next };
});
