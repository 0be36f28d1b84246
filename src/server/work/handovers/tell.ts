import { labelOf } from '#core/text/words.ts';
import type { CaseLink, Handover, InboxNotice } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { findCase } from '../cases/queries.ts';
import { notify, settleNotices } from '../inbox/notices.ts';

interface News extends Pick<InboxNotice, 'text' | 'tone'> {
  headline: string;
}

const RESULTS = {
  done: ['done', 'ok'],
  partial: ['partly done', 'warn'],
  failed: ['a failure', 'bad'],
} as const;

function newsOf({ state, packet, sub_case, sub_case_claim }: Handover, reason?: string): News | undefined {
  const { request, completion } = packet;
  const asked = labelOf(request.to_module);
  if (state === 'rejected') return { headline: `${asked} rejected`, text: reason, tone: 'bad' };
  if (state === 'expired') return { headline: `${asked} did not answer in time`, tone: 'warn' };
  if (state === 'withdrawn' && sub_case) {
    const text = `${reason}\n\n${sub_case.id} stays open until you close or cancel it.`;
    return { headline: `${labelOf(request.from_module)} no longer needs`, text, tone: 'warn' };
  }
  if (!completion) return undefined;
  if (completion.result === 'done' && sub_case_claim === 'refuted') {
    const text = `${sub_case?.id} reported that it was done, and a check has since refuted its claim.`;
    return { headline: 'Reported done, but refuted', text, tone: 'bad' };
  }
  const [result, tone] = RESULTS[completion.result];
  return { headline: `${asked} reports ${result}`, text: completion.summary, tone };
}

/** The case whose people must act on how a handover ended. */
export function caseToTell({ state, case: parent, sub_case }: Handover): CaseLink {
  return state === 'withdrawn' && sub_case ? sub_case : parent;
}

/** Keeps a handover's notices in step with it. An agent that asked learns from its own wait. */
export async function tellOfHandover(change: Change, handover: Handover, reason?: string): Promise<void> {
  const { id, packet, requested_by } = handover;
  const news = newsOf(handover, reason);
  if (!news) return settleNotices(change, id);
  const { headline, ...body } = news;
  const onCase = await findCase(change.db, caseToTell(handover).id);
  const asker = onCase.id === handover.case.id && requested_by.kind === 'person' ? requested_by.id : null;
  const to = [asker, onCase.owner_id];
  await notify(change, {
    ...body,
    to,
    otherwise: to.some(Boolean) ? 'engineer' : undefined,
    about: id,
    title: `${headline}: ${packet.request.what}`,
    case_id: onCase.id,
    link: { path: `/cases/${onCase.id}`, label: `Open ${onCase.id}` },
  });
}
