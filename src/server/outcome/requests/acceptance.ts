import { hasEnded } from '#core/cases/case-rules.ts';
import { plainChecks } from '#core/claims/plain-checks.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Acceptance, AcceptanceSummary, PlainChecks } from '#generated/api.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { command, query } from '#server/platform/handlers.ts';
import { badField, conflict, notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { actOnCase, findCase } from '#server/work/index.ts';
import { latestClaim } from '../claims/queries.ts';
import { requireVerdictAllows } from '../claims/verdicts.ts';
import { recordEntry } from './entries.ts';
import { leaveInbox, putRequestInInbox } from './inbox-item.ts';
import {
  conversationOf,
  findOwnRequest,
  findRequestOfCase,
  wordingForCustomer,
  type Audience,
  type Request,
} from './projection.ts';

/** What was checked before the customer last decided was a check of the work that they saw then. */
export async function checksOfRequest(reader: Reader, request: Request): Promise<PlainChecks> {
  const entries = await conversationOf(reader.db, request, 'staff');
  const decided = entries.findLast(({ kind }) => kind === 'returned' || kind === 'accepted');
  return plainChecks(await latestClaim(reader, request.case_id), decided?.at);
}

export async function readAcceptance(
  db: Database,
  request: Request,
  audience: Audience,
): Promise<Acceptance> {
  const found = await db
    .selectFrom('acceptances')
    .selectAll()
    .where('request_id', '=', request.id)
    .executeTakeFirst();
  const { request_id, ...row } = found ?? notFound('work to accept on', request.id);
  const summary = JSON.parse(row.summary) as AcceptanceSummary;
  const decision = JSON.parse(row.decision ?? 'null') as Acceptance['decision'];
  if (audience === 'customer') return { ...row, summary, decision };

  const entries = await conversationOf(db, request, 'staff');
  const masked = (kind: string): string => entries.findLast((entry) => entry.kind === kind)?.text ?? '';
  return {
    ...row,
    summary: { ...summary, title: request.masked_title, asked: masked('request'), done: masked('summary') },
    decision: decision && { ...decision, reason: masked(row.state === 'returned' ? 'returned' : 'accepted') },
  };
}

export const getAcceptance = query('getAcceptance', async (reader, { params }) =>
  readAcceptance(reader.db, await findOwnRequest(reader, params.id), 'customer'),
);

export const askForAcceptance = command('askForAcceptance', async (change, { params, body }) => {
  const { db, now } = change;
  const request = await findRequestOfCase(db, (await findCase(db, params.id)).id);
  if (request.state === 'cancelled' || (request.state === 'closed' && request.acceptance === 'accepted'))
    conflict('request_finished', `${request.id} is finished. Reopen the case first.`);
  await requireVerdictAllows(db, request.case_id, 'ask for acceptance of');

  const [first] = await conversationOf(db, request, 'customer');
  const reword = await wordingForCustomer(db, request);
  const summary: AcceptanceSummary = {
    request_id: request.id,
    title: request.title,
    asked: first?.text ?? '',
    done: reword(body.done.trim()),
    checks: await checksOfRequest(change, request),
  };
  const asking = {
    state: 'waiting' as const,
    artefact_hash: hashJson(summary),
    summary: JSON.stringify(summary),
    asked_at: now,
    decision: null,
  };
  await db
    .insertInto('acceptances')
    .values({ request_id: request.id, row_version: 1, ...asking })
    .onConflict((clash) =>
      clash
        .column('request_id')
        .doUpdateSet((row) => ({ ...asking, row_version: row('acceptances.row_version', '+', 1) })),
    )
    .execute();
  await recordEntry(
    change,
    request,
    { kind: 'summary', text: body.done },
    { hashes: { artefact: asking.artefact_hash } },
  );
  await leaveInbox(change, request);
  return readAcceptance(db, request, 'staff');
});

async function settle(
  { db }: Change,
  request: Request,
  state: Acceptance['state'],
  decision?: Acceptance['decision'],
): Promise<void> {
  await db
    .updateTable('acceptances')
    .set((row) => ({
      state,
      row_version: row('row_version', '+', 1),
      ...(decision && { decision: JSON.stringify(decision) }),
    }))
    .where('request_id', '=', request.id)
    .execute();
}

export async function withdrawAcceptance(change: Change, request: Request): Promise<void> {
  await settle(change, request, 'withdrawn');
  const text =
    request.acceptance === 'accepted'
      ? 'We have reopened this request, because there is more to do than the work that you accepted.'
      : 'Something changed after we asked you to accept the work, so we have taken that back.';
  await recordEntry(change, request, { kind: 'withdrawn', text });
}

export const decideAcceptance = command('decideAcceptance', async (change, { params, body }) => {
  const { db, actor, now } = change;
  const request = await findOwnRequest(change, params.id);
  const { state, row_version, artefact_hash } = await readAcceptance(db, request, 'customer');
  if (state !== 'waiting') conflict('not_waiting', `This has already been ${state}.`);
  if (row_version !== body.row_version || artefact_hash !== body.artefact_hash)
    conflict('stale_summary', 'The summary has changed since you opened it. Please read it again.');
  if (body.decision === 'return' && !body.reason)
    badField('/reason', 'reason_required', 'is needed to return the work');

  const outcome = body.decision === 'accept' ? 'accepted' : 'returned';
  const reason = body.reason?.trim() ?? '';
  const { record, masked } = await recordEntry(
    change,
    request,
    { kind: outcome, text: reason },
    {
      kind: 'acceptance.decided',
      action: { requested: body.decision, actual: outcome },
      hashes: { artefact: artefact_hash },
    },
  );
  await settle(change, request, outcome, {
    by: actor.name,
    at: now,
    reason,
    record_hash: record.record_hash,
  });

  const onCase = await findCase(db, request.case_id);
  if (outcome === 'accepted' && !hasEnded(onCase.state)) await actOnCase(change, onCase, { action: 'close' });
  if (outcome === 'returned') {
    if (hasEnded(onCase.state)) await actOnCase(change, onCase, { action: 'reopen', reason: masked });
    await putRequestInInbox(change, request, 'Returned', masked);
  }
  return readAcceptance(db, request, 'customer');
});
