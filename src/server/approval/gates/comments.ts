import { asActor } from '#server/platform/auth/principals.ts';
import type { Reaction } from '#server/platform/context.ts';
import { command, query } from '#server/platform/handlers.ts';
import { conflict } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { notify, recordOnCase, settleNotices } from '#server/work/index.ts';
import { readGateSummary } from './queries.ts';
import { commentsOn } from './read-comments.ts';

const MOST_COMMENTS = 200;

export const listComments = query('listGateComments', async (reader, { params: { id } }) => ({
  items: await commentsOn(reader.db, (await readGateSummary(reader, id)).id),
  next: null,
}));

/** It leaves the gate's version alone, so that talk never makes an approver's decision stale. */
export const commentOnGate = command('commentOnGate', async (change, { params: { id }, body }) => {
  const { db, actor } = change;
  const gate = await readGateSummary(change, id);
  if (gate.state !== 'open') conflict('gate_not_open', `${id} is no longer open. Write on its case instead.`);
  const earlier = await commentsOn(db, id);
  if (earlier.length >= MOST_COMMENTS)
    conflict('too_many_comments', `The limit is ${MOST_COMMENTS} comments on a gate.`);
  const isRequester = actor.id === gate.requested_by.id;
  const payload = {
    gate_id: id,
    text: body.text.trim(),
    asks: body.asks === true && actor.kind === 'person' && !isRequester,
  };
  const record = await recordOnCase(change, gate.case, {
    kind: 'message.posted',
    target: { type: 'gate', id },
    action: 'comment',
    card: { kind: 'comment', payload },
    event: { kind: 'case.updated', gate_id: id },
  });
  const { seq_no, at } = record;
  await insertRows(db, 'gate_comments', { gate_id: id, seq_no });
  if (isRequester || (payload.asks && !gate.questions))
    await updateRow(db, 'gates', id, { asked_seq: isRequester ? null : seq_no });

  const to = isRequester
    ? (gate.questions ?? []).map(({ by }) => by.id)
    : payload.asks
      ? [gate.requested_by.id]
      : [];
  if (to.length > 0)
    await notify(change, {
      to,
      about: id,
      title: `${isRequester ? 'Answered' : 'A question'}: ${gate.title}`,
      text: payload.text,
      tone: isRequester ? 'ok' : 'warn',
      case_id: gate.case_id,
      link: { path: `/gates/${id}`, label: 'Open the gate' },
    });
  return { seq_no, at, by: asActor(actor), ...payload };
});

/** A question or its answer needs nobody once the gate has been decided. */
export const settleTalkOfEndedGate: Reaction = {
  to: ['gate.decided', 'gate.expired'],
  react: async (change, { target, action }) =>
    action.actual === 'open' ? undefined : settleNotices(change, target.id),
};
