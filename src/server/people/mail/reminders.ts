// Tells people what waits for them. A mail has ids and links, and no word that a user or an agent wrote.

import { setImmediate } from 'node:timers/promises';
import type { Principal } from '#core/access/can.ts';
import { groupBy } from '#core/writes/rows.ts';
import { linkTo } from '#server/platform/auth/addresses.ts';
import { readerFor, SYSTEM, type Reader, type Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { transact } from '#server/platform/transact.ts';
import { digestDay } from './choice.ts';
import { queueMail } from './queue.ts';

export interface Reminder {
  /** Changes when the thing is to be mailed again. */
  mark: string;
  line: string;
  path: string;
}

export type Recipient = Pick<Principal, 'id' | 'roles' | 'customer_id'>;

declare module '#server/platform/context.ts' {
  interface Hooks {
    /** All that now waits for a person, most urgent first. */
    reminders?: (reader: Reader, person: Recipient) => Promise<Reminder[]>;
  }
}

const MOST_LINES = 20;
const MARKS_A_STATEMENT = 500;

async function mailOf(reader: Reader, due: Reminder[]): Promise<{ subject: string; text: string }> {
  const home = await linkTo(reader, '');
  const lines = due.slice(0, MOST_LINES).map(({ line, path }) => `${line}\n${home}${path}`);
  if (due.length > MOST_LINES) lines.push(`And ${due.length - MOST_LINES} more.`);
  return {
    subject: (due.length === 1 && due[0]?.line) || `${due.length} things wait for you`,
    text: `${lines.join('\n\n')}\n\nA link only opens the page. Choose how often Countersign mails you in your menu there.\n`,
  };
}

async function compare(reader: Reader, person: Recipient): Promise<{ due: Reminder[]; gone: string[] }> {
  const waiting: Reminder[] = [];
  for (const { reminders } of reader.services.features)
    waiting.push(...((await reminders?.(reader, person)) ?? []));
  const told = await reader.db
    .selectFrom('mailed')
    .select('mark')
    .where('person_id', '=', person.id)
    .execute();
  const gone = new Set(told.map(({ mark }) => mark));
  return { due: waiting.filter(({ mark }) => !gone.delete(mark)), gone: [...gone] };
}

async function remind(services: Services, person: Recipient, to: string): Promise<void> {
  if (Object.values(await compare(readerFor(services), person)).flat().length === 0) return;
  await transact(services, SYSTEM, async (change) => {
    // Read again: another server may have got there first.
    const { due, gone } = await compare(change, person);
    if (due.length > 0) await queueMail(change, { to, ...(await mailOf(change, due)) });
    while (gone.length > 0)
      await change.db
        .deleteFrom('mailed')
        .where('person_id', '=', person.id)
        .where('mark', 'in', gone.splice(0, MARKS_A_STATEMENT))
        .execute();
    while (due.length > 0)
      await insertRows(
        change.db,
        'mailed',
        due.splice(0, MARKS_A_STATEMENT).map(({ mark }) => ({ person_id: person.id, mark })),
      );
  });
}

/** The ledger's head at the last look. Until it moves, nothing new can wait. */
const lookedAt = new WeakMap<Services, number>();

export const remindPeople: Job = {
  name: 'mail what waits',
  everySeconds: 10,
  async run(services) {
    const { db, now } = readerFor(services);
    if (!services.settings.SMTP_URL) return;
    const head = (await ledgerHead(db)).seq_no;
    const day = digestDay(services, now);
    const rows = await db
      .selectFrom('principals')
      .innerJoin('principal_roles', 'principal_id', 'id')
      .leftJoin('mail_choices', 'person_id', 'id')
      .select(['id', 'email', 'customer_id', 'role', 'often', 'digest_day'])
      .where('disabled_at', 'is', null)
      .execute();
    for (const [id, held] of groupBy(rows, (row) => row.id)) {
      const { email, customer_id = null, often, digest_day } = held[0] ?? {};
      const isDue =
        often === 'daily' ? digest_day !== day : often !== 'never' && lookedAt.get(services) !== head;
      if (!email || !isDue || services.closing.aborted) continue;
      await remind(services, { id, customer_id, roles: held.map(({ role }) => role) }, email);
      if (often === 'daily')
        await services.store.write((store) =>
          store.updateTable('mail_choices').set({ digest_day: day }).where('person_id', '=', id).execute(),
        );
      await setImmediate();
    }
    lookedAt.set(services, head);
  },
};
