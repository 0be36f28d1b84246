import { onRetirement } from '#server/people/index.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { HEADLINES, notify } from '../inbox/notices.ts';
import { readQuestion, settleQuestion } from './questions.ts';

async function withdrawOpenQuestions(
  change: Change,
  column: 'case_id' | 'asked_by',
  value: string,
): Promise<void> {
  const open = await change.db
    .selectFrom('questions')
    .select('id')
    .where(column, '=', value)
    .where('state', '=', 'open')
    .execute();
  for (const { id } of open) await settleQuestion(change, await readQuestion(change, id), 'withdrawn');
}

export const withdrawQuestionsOfEndedCase: Reaction = {
  to: ['case.closed', 'case.cancelled'],
  react: (change, { target }) => withdrawOpenQuestions(change, 'case_id', target.id),
};

export const withdrawQuestionsOfRetiredAgent = onRetirement((change, agentId) =>
  withdrawOpenQuestions(change, 'asked_by', agentId),
);

export const tellOfQuestion: Reaction = {
  to: ['question.answered'],
  async react(change, { target, action, seq_no }) {
    const [headline, tone] = HEADLINES[action.actual] ?? [];
    if (!headline) return;
    const { id, asked_by, payload, answer, case: onCase } = await readQuestion(change, target.id);
    await notify(change, {
      to: [asked_by.id],
      about: id,
      title: `${headline}: ${payload.text}`,
      text: answer?.text,
      tone,
      case_id: onCase.id,
      link: { path: `/cases/${onCase.id}?card=${seq_no}`, label: `Open ${onCase.id}` },
    });
  },
};
