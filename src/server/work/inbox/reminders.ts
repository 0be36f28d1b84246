import { labelOf } from '#core/text/words.ts';
import type { Recipient, Reminder } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';
import type { InboxRow } from './tables.ts';
import { storedTurnOf } from './turns.ts';
import { waitingFor } from './waiting.ts';

const MOST_ITEMS = 1000;

export async function inboxReminders({ db }: Reader, person: Recipient): Promise<Reminder[]> {
  const items: InboxRow[] = [];
  for (const role of person.roles)
    items.push(
      ...(await waitingFor({ db, actor: person }, role)
        .selectAll()
        .orderBy('urgency')
        .limit(MOST_ITEMS)
        .execute()),
    );
  return items.map(({ id, kind, case_id, created_at, escalate_at, turn }) => {
    const what = `${kind === 'notice' ? 'A notice' : `${labelOf(kind)} ${id}`}${case_id ? ` on ${case_id}` : ''}`;
    return {
      // Its next escalation moves when it is chased, and when it falls back.
      mark: `${id} ${created_at} ${escalate_at}`,
      line: `${what} ${storedTurnOf({ id, turn })?.isChased ? 'is overdue' : 'waits for you'}`,
      path: kind === 'gate' ? `/gates/${id}` : '/inbox',
    };
  });
}
