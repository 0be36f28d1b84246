import type { InboxNotice } from '#generated/api.ts';
import type { Reaction } from '#server/platform/feature.ts';
import { readGate } from '#server/approval/gates/queries.ts';
import { readQuestion } from '../messages/questions.ts';
import { findWrite } from '#server/change/writes/queries.ts';
import { notify, settleNotices } from './notices.ts';

/** An agent learns an outcome from its own wait. A person who asked has nothing but the Inbox. */
const OUTCOMES: Record<string, [headline: string, tone: InboxNotice['tone']] | undefined> = {
  approved: ['Approved', 'ok'],
  answered: ['Answered', 'ok'],
  committed: ['Done', 'ok'],
  rejected: ['Rejected', 'bad'],
  changes_requested: ['Changes requested', 'warn'],
  expired: ['Nobody answered', 'warn'],
};

const tellOfGate: Reaction = {
  to: ['gate.decided', 'gate.expired', 'gate.superseded'],
  async react(change, { kind, target, action, lineage }) {
    if (kind === 'gate.superseded') return settleNotices(change, target.id);
    const [headline, tone] = OUTCOMES[action.actual] ?? [];
    if (!headline || action.requested === 'withdraw' || lineage.gate_kind === 'write') return;
    const { id, title, case_id, requested_by, decisions } = await readGate(change, target.id);
    await notify(change, {
      to: [requested_by.id],
      about: id,
      title: `${headline}: ${title}`,
      text: decisions.at(-1)?.reason ?? undefined,
      tone,
      case_id,
      link: { path: `/gates/${id}`, label: 'Open the gate' },
    });
  },
};

/** Asking again under the same key deals with a refusal, just as revising does. */
const followNewAsking: Reaction = {
  to: ['gate.opened'],
  async react(change, { target, lineage }) {
    if (lineage.gate_kind !== 'request') return;
    const earlier = await change.db
      .selectFrom('gates as asked')
      .innerJoin('gates', (join) =>
        join.onRef('gates.case_id', '=', 'asked.case_id').onRef('gates.key', '=', 'asked.key'),
      )
      .select('gates.id')
      .where('asked.id', '=', target.id)
      .execute();
    for (const { id } of earlier) await settleNotices(change, id);
  },
};

const tellOfQuestion: Reaction = {
  to: ['question.answered'],
  async react(change, { target, action, seq_no }) {
    const [headline, tone] = OUTCOMES[action.actual] ?? [];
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

const tellOfRevert: Reaction = {
  to: ['write.committed', 'write.rolled_back', 'write.refused'],
  async react(change, { target, lineage: { reverts } }) {
    if (!reverts) return;
    const { id, title, state, reason, case_id, proposed_by } = await findWrite(change.db, target.id);
    const [headline, tone] = OUTCOMES[state] ?? ['Did not run', 'bad'];
    await notify(change, {
      to: [proposed_by],
      // About the original, so that the news of a second try replaces that of the first.
      about: reverts,
      title: `${headline}: ${title}`,
      text: reason ?? undefined,
      tone,
      case_id,
      link: { path: `/gates/writes/${id}`, label: 'Open the revert' },
    });
  },
};

export const tellAskers = [tellOfGate, followNewAsking, tellOfQuestion, tellOfRevert];
