import { hasEnded } from '#core/cases/case-rules.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Change } from '#server/platform/context.ts';
import { command, preparedCommand } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import {
  actOnCase,
  findCase,
  readInboxItem,
  readQuestion,
  requireUnsettled,
  settleQuestion,
  updateInboxItem,
  type InboxDecider,
} from '#server/work/index.ts';
import { attach, prepareFiles } from './attachments.ts';
import { addEntry, recordEntry, recordOnRequest } from './entries.ts';
import { leaveInbox, putRequestInInbox, setUnread } from './inbox-item.ts';
import {
  conversationOf,
  findOwnRequest,
  findRequestOfCase,
  projectRequest,
  type Request,
} from './projection.ts';

/** Undefined for a question that was never put to this customer. */
async function isOpenTo(change: Change, request: Request, questionId: string): Promise<boolean | undefined> {
  const entries = await conversationOf(change.db, request, 'staff');
  return entries.find(({ question }) => question?.id === questionId)?.question?.is_open;
}

async function wasSent({ db }: Change, request: Request, origin: string): Promise<boolean> {
  const entries = db.selectFrom('request_entries').select('position').where('request_id', '=', request.id);
  return (await entries.where('origin', '=', origin).executeTakeFirst()) !== undefined;
}

export const writeOnRequest = preparedCommand(
  'writeOnRequest',
  async (reader, { params, body }) =>
    prepareFiles(reader, (await findOwnRequest(reader, params.id)).case_id, body.attachment_ids),
  async (change, { params, body }, prepared) => {
    const { text, question_id, attachment_ids = [], origin_key } = body;
    const request = await findOwnRequest(change, params.id);
    // Without the question: once it is answered, the same draft can only be sent as a message.
    const origin = origin_key && hashJson([change.actor.id, origin_key, text, attachment_ids]);
    if (origin && (await wasSent(change, request, origin)))
      return projectRequest(change.db, request.case_id, 'customer');
    if (hasEnded(request.state) && request.acceptance !== 'waiting')
      conflict('request_finished', 'This request is finished. Please send a new one.');
    if (question_id !== undefined && !(await isOpenTo(change, request, question_id)))
      conflict('question_gone', 'We no longer need an answer to that question.');
    const files = await attach(
      change,
      { id: request.case_id, module: request.module },
      prepared,
      attachment_ids,
    );

    if (question_id) {
      const payload = {
        text: await addEntry(change, request, { kind: 'answer', text, files, origin }),
        question_id,
      };
      await settleQuestion(change, await readQuestion(change, question_id), 'answered', {
        kind: 'answer',
        payload,
      });
    } else {
      const { masked } = await recordEntry(change, request, { kind: 'message', text, files, origin });
      await setUnread(change, request, true);
      await putRequestInInbox(
        change,
        request,
        request.acceptance === 'returned' ? 'Returned' : 'New message',
        masked,
      );
    }
    return projectRequest(change.db, request.case_id, 'customer');
  },
);

async function putQuestion(
  change: Change,
  request: Request,
  text: string,
  id: string,
  options: string[],
): Promise<void> {
  const question = await readQuestion(change, id);
  if (question.case.id !== request.case_id)
    badField('/question_id', 'unknown_question', 'is not a question of this case');
  requireUnsettled(question);
  if (await isOpenTo(change, request, id)) conflict('already_put', `${id} is already with the customer.`);
  await recordEntry(change, request, { kind: 'question', text, question: { id, options } });
  await updateInboxItem(change, id, { state: 'settled' });
}

export const replyToCustomer = command('replyToCustomer', async (change, { params, body }) => {
  const { text, question_id, options = [] } = body;
  const request = await findRequestOfCase(change.db, (await findCase(change.db, params.id)).id);
  if (question_id) await putQuestion(change, request, text, question_id, options);
  else {
    await recordEntry(change, request, { kind: 'reply', text });
    await setUnread(change, request, false);
  }
  await leaveInbox(change, request);
  return projectRequest(change.db, request.case_id, 'staff');
});

/** Taking a request makes the engineer its owner if it has none, and sends their reply if they wrote one. */
export const takeRequest: InboxDecider = async (change, id, wanted) => {
  const { decision, answer, agent_id, case_type } = wanted;
  if (decision !== 'take') badField('/decision', 'wrong_decision', 'must be take for a request');
  const item = await readInboxItem(change.db, id);
  if (item.state !== 'waiting') conflict('already_taken', `Someone has already dealt with ${id}.`);
  requireCurrent(item, wanted);
  const onCase = await findCase(change.db, item.case?.id ?? '');
  const owner_id = onCase.owner_id || hasEnded(onCase.state) ? undefined : change.actor.id;
  if (owner_id || agent_id || case_type)
    await actOnCase(change, onCase, { action: 'assign', owner_id, agent_id, case_type });

  const request = await findRequestOfCase(change.db, onCase.id);
  if (answer) await recordEntry(change, request, { kind: 'reply', text: answer });
  else await recordOnRequest(change, request, { action: 'customer_read' });
  await setUnread(change, request, false);
  await leaveInbox(change, request);
};
