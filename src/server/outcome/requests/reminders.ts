import { secondsAfter } from '#core/time/instant.ts';
import type { RequestEntryKind } from '#generated/api.ts';
import type { Recipient, Reminder } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';

/** So that turning mail on does not bring up every old request. It is longer than a daily mail's day. */
const NEWS_FOR_S = 3 * 86_400;

const WORDS: Partial<Record<RequestEntryKind, string>> = {
  reply: 'has a reply',
  question: 'has a question for you',
  summary: 'is ready for you to accept',
};

/** The requests of a customer in which the team has had the last word. */
export async function requestReminders({ db, now }: Reader, { customer_id }: Recipient): Promise<Reminder[]> {
  if (customer_id === null) return [];
  const entries = await db
    .selectFrom('requests')
    .innerJoin('request_entries', 'request_id', 'id')
    .select(['id', 'position', 'kind'])
    .where('customer_id', '=', customer_id)
    .where('at', '>', secondsAfter(now, -NEWS_FOR_S))
    .orderBy('position')
    .execute();
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()].flatMap(({ id, position, kind }) =>
    WORDS[kind]
      ? {
          mark: `${id} ${position}`,
          line: `Your request ${id} ${WORDS[kind]}`,
          path: `/client/requests/${id}`,
        }
      : [],
  );
}
