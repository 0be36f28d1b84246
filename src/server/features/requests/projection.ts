import type { ExpressionBuilder, Expression, SqlBool, SelectQueryBuilder } from 'kysely';
import { secondsAfter } from '../../../core/instant.ts';
import { stageOf } from '../../../core/journey-rules.ts';
import { progressOfRequest, statusOfRequest } from '../../../core/request-progress.ts';
import type {
  Acceptance,
  Attachment,
  ClientRequest,
  ModuleManifest,
  RequestEntry,
  RequestSummary,
} from '../../../generated/api.ts';
import type { Reader } from '../../platform/context.ts';
import { query } from '../../platform/handlers.ts';
import { descendingFrom, pageSize, toPage } from '../../platform/paging.ts';
import { conflict, notFound } from '../../platform/problem.ts';
import type { Database, Tables } from '../../platform/store/tables.ts';
import type { CaseRow } from '../cases/tables.ts';
import { caseTypeOf, manifestOfCase, manifestsOf } from '../journeys/manifests.ts';
import type { RequestRow } from './tables.ts';

const CASE_COLUMNS = [
  'cases.state',
  'module',
  'stage',
  'case_type',
  'manifest_hash',
  'owner_id',
  'agent_id',
] as const;

export type Request = RequestRow &
  Pick<CaseRow, 'state' | 'module' | 'stage' | 'case_type' | 'manifest_hash' | 'owner_id' | 'agent_id'> & {
    masked_title: string;
    acceptance: Acceptance['state'] | null;
    has_open_question: SqlBool;
  };

/** Staff see handles where the customer sees what they wrote. */
export type Audience = 'customer' | 'staff';

function hasOpenQuestion(request: ExpressionBuilder<Tables, 'requests'>): Expression<SqlBool> {
  return request.exists(
    request
      .selectFrom('request_entries')
      .innerJoin('questions', 'questions.id', 'question_id')
      .select('question_id')
      .whereRef('request_entries.request_id', '=', 'requests.id')
      .where('questions.state', '=', 'open'),
  );
}

function requests(db: Database): SelectQueryBuilder<Tables, 'requests' | 'cases' | 'acceptances', Request> {
  return db
    .selectFrom('requests')
    .select((request) => request.parens(hasOpenQuestion(request)).as('has_open_question'))
    .innerJoin('cases', 'cases.id', 'requests.case_id')
    .leftJoin('acceptances', 'acceptances.request_id', 'requests.id')
    .selectAll('requests')
    .select([...CASE_COLUMNS, 'cases.title as masked_title', 'acceptances.state as acceptance']);
}

/** Another organisation's request does not exist. */
export async function findOwnRequest({ db, actor }: Reader, id: string): Promise<Request> {
  const own = requests(db).where('requests.customer_id', '=', actor.customer_id ?? '');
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

export async function conversationOf(
  db: Database,
  requestId: string,
  audience: Audience,
): Promise<RequestEntry[]> {
  const rows = await db
    .selectFrom('request_entries')
    .leftJoin('questions', 'questions.id', 'question_id')
    .selectAll('request_entries')
    .select('questions.state')
    .where('request_id', '=', requestId)
    .orderBy('position')
    .execute();
  return rows.map(({ position, kind, at, question_id, ...row }) => ({
    position,
    kind,
    at,
    by: row.by_name,
    text: audience === 'customer' ? row.text : row.masked_text,
    attachments: JSON.parse(row.attachments) as Attachment[],
    ...(question_id && {
      question: {
        id: question_id,
        is_open: row.state === 'open',
        options: JSON.parse(row.options) as string[],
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
    conversation: await conversationOf(db, request.id, audience),
  };
}

export const getRequest = query('getRequest', async (reader, { params }) =>
  projectRequest(reader.db, (await findOwnRequest(reader, params.id)).case_id, 'customer'),
);

export const listRequests = query('listRequests', async ({ db, actor }, { query: filter }) => {
  let select = requests(db)
    .where('requests.customer_id', '=', actor.customer_id ?? '')
    .where('requests.opened_seq', '<', descendingFrom(filter))
    .orderBy('requests.opened_seq', 'desc')
    .limit(pageSize(filter) + 1);
  if (filter.needs_me)
    select = select.where((row) => row.or([row('acceptances.state', '=', 'waiting'), hasOpenQuestion(row)]));
  const { items, next } = toPage(await select.execute(), filter, (row) => row.opened_seq);
  const manifestOf = await manifestsOf(db, items);
  return { items: items.map((request) => summaryOf(request, manifestOf(request))), next };
});
