import { excerpt, spaced } from '#core/text/words.ts';
import type { RealtimeEvents, WebhookDelivery, WebhookEvent, WebhookFormat } from '#generated/api.ts';
import { everyGate } from '#server/approval/index.ts';
import { linkTo } from '#server/platform/auth/addresses.ts';
import { actorOf } from '#server/platform/auth/principals.ts';
import { recordIn } from '#server/platform/ledger.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyCase } from '#server/work/index.ts';

/** An event in words. `headline` and `link` are the server's; `title` and `actor` are other people's text. */
export interface Notice {
  type: WebhookDelivery['event'];
  timestamp: string;
  headline: string;
  title: string | null;
  actor: string;
  link: string;
  references: Partial<Omit<RealtimeEvents, 'kind'>> & { outcome?: string; note?: string };
}

/** The events of a webhook that come from the hub. */
export type HubEvent = Exclude<WebhookEvent, 'ledger.checkpoint'>;

const HEADLINES: Record<HubEvent, (event: RealtimeEvents, outcome: string) => string> = {
  'gate.opened': ({ gate_id }) => `Gate ${gate_id} needs a decision`,
  'gate.decided': ({ gate_id }, outcome) => `Decision on gate ${gate_id}: ${outcome}`,
  'gate.withdrawn': ({ gate_id }, outcome) => `Gate ${gate_id} was withdrawn: ${outcome}`,
  'question.asked': ({ case_id }) => `A question waits on ${case_id}`,
  'batch.held': ({ batch_id }) => `A write is held in batch ${batch_id}`,
  'kill_switch.changed': (_, outcome) => `Kill switch: ${outcome}`,
  'write.settled': ({ write_id }, outcome) => `Write ${write_id}: ${outcome}`,
  'claim.decided': ({ case_id }, outcome) => `Verdict on ${case_id}: ${outcome}`,
  'case.opened': ({ case_id }) => `Case ${case_id} was opened`,
  'case.closed': ({ case_id }, outcome) => `Case ${case_id} ended: ${outcome}`,
  'handover.changed': ({ case_id }, outcome) => `Handover on ${case_id}: ${outcome}`,
  'acceptance.requested': () => 'A customer was asked to accept the work',
};

function pageOf({ kind, gate_id, case_id, seq_no }: RealtimeEvents): string {
  if (kind === 'kill_switch.changed') return '/control';
  if (kind === 'batch.held') return '/inbox';
  if (gate_id && kind.startsWith('gate.')) return `/gates/${gate_id}`;
  if (kind === 'claim.decided') return `/cases/${case_id}?card=${seq_no}`;
  return case_id ? `/cases/${case_id}` : '/inbox';
}

async function titleOf(db: Database, { gate_id, case_id }: RealtimeEvents): Promise<string | null> {
  const row = await (
    gate_id ? everyGate(db).where('id', '=', gate_id) : everyCase(db).where('id', '=', case_id ?? '')
  ).executeTakeFirst();
  return row?.title ?? null;
}

export async function noticeOf(db: Database, type: HubEvent, announced: RealtimeEvents): Promise<Notice> {
  const { line, at, actor_id, case_id } = await db
    .selectFrom('ledger')
    .select(['line', 'at', 'actor_id', 'case_id'])
    .where('seq_no', '=', announced.seq_no)
    .executeTakeFirstOrThrow();
  // One damaged line must not hold up every later delivery.
  const outcome = recordIn(line)?.action.actual ?? 'unreadable';
  const event = { case_id: case_id ?? undefined, ...announced };
  const { kind, ...references } = event;
  return {
    type,
    timestamp: at,
    headline: HEADLINES[type](event, spaced(outcome)),
    title: await titleOf(db, event),
    actor: (await actorOf(db, actor_id)).name,
    link: await linkTo({ db }, pageOf(event)),
    references: { ...references, outcome },
  };
}

/** Slack reads `<…>` as a link or a mention wherever it stands; the code span stills the rest of the markup. */
function slackLiteral(text: string): string {
  const line = excerpt(text.replace(/\p{Cf}/gu, ''), 200).replaceAll('`', "'");
  return `\`${line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}\``;
}

export function bodyOf(format: WebhookFormat, { type, timestamp, references, ...words }: Notice): string {
  if (format === 'json') return JSON.stringify({ type, timestamp, data: { ...references, ...words } });
  const { headline, title, actor, link } = words;
  const lines = [
    `<${link}|${headline}>`,
    ...(title ? [slackLiteral(title)] : []),
    references.note ? `\`\`\`${references.note}\`\`\`` : `By ${slackLiteral(actor)}`,
  ];
  return JSON.stringify({ text: lines.join('\n'), unfurl_links: false, unfurl_media: false });
}
