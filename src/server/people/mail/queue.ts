import { randomUUID } from 'node:crypto';
import type { Transporter } from 'nodemailer';
import { excerpt } from '#core/text/words.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { MailStatus } from '#generated/api.ts';
import { readerFor, type Reader, type Services } from '#server/platform/context.ts';
import { decrypt, encrypt, KEY_LOST } from '#server/platform/encryption.ts';
import type { Job } from '#server/platform/jobs.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';

interface Message {
  to: string;
  subject: string;
  text: string;
}

const SENT_AT = 'mail_sent_at';
const TIMEOUT_MS = 20_000;
/** Until then, other servers leave a mail to the one that took it. */
const LEASE_S = 300;
const LONGEST_PAUSE_S = 600;

/** It commits with whatever caused it. False if mail is not set up. */
export async function queueMail({ db, now, services }: Reader, message: Message): Promise<boolean> {
  if (!services.settings.SMTP_URL) return false;
  const stored = encrypt(services, JSON.stringify(message));
  await insertRows(db, 'mail_queue', {
    id: randomUUID(),
    message: stored,
    attempts: 0,
    created_at: now,
    due_at: now,
  });
  return true;
}

async function takeNext(services: Services): Promise<Tables['mail_queue'] | undefined> {
  const { now } = readerFor(services);
  const find = (db: Database): ReturnType<typeof takeNext> =>
    db
      .selectFrom('mail_queue')
      .selectAll()
      .where('due_at', '<=', now)
      .orderBy('due_at')
      .limit(1)
      .executeTakeFirst();
  if (!(await find(services.store.db))) return undefined;
  return services.store.write(async (db) => {
    const row = await find(db);
    if (row) await updateRow(db, 'mail_queue', row.id, { due_at: secondsAfter(now, LEASE_S) });
    return row;
  });
}

async function deliver(services: Services, transport: Transporter, row: Tables['mail_queue']): Promise<void> {
  const text = decrypt(services, row.message);
  if (text === undefined) throw new Error(`This mail ${KEY_LOST}.`);
  const { to, ...message } = JSON.parse(text) as Message;
  await transport.sendMail({
    ...message,
    from: services.settings.MAIL_FROM,
    // As an object, so that a comma in it makes no second recipient.
    to: { name: '', address: to },
    // The same at every attempt, so that a mailbox can drop a double.
    messageId: `<${row.id}@countersign.invalid>`,
    headers: { 'Auto-Submitted': 'auto-generated' },
  });
}

/** Only a recipient that does not exist ends the attempts. A wrong password or a refused relay can be mended. */
function isUndeliverable(error: unknown): boolean {
  const { command, response = '' } = error as { command?: string; response?: string };
  return command === 'RCPT TO' && /^5\d\d[ -]5\.1\.[1-3]\b/.test(response);
}

export const sendMail: Job = {
  name: 'send mail',
  everySeconds: 1,
  async run(services) {
    const { settings, store, closing, log } = services;
    while (settings.SMTP_URL && !closing.aborted) {
      const row = await takeNext(services);
      if (!row) return;
      const { createTransport } = await import('nodemailer');
      const transport = createTransport({
        url: settings.SMTP_URL,
        connectionTimeout: TIMEOUT_MS,
        greetingTimeout: TIMEOUT_MS,
        socketTimeout: TIMEOUT_MS,
      });
      const error = await deliver(services, transport, row).then(
        () => undefined,
        (cause: Error) => cause,
      );
      const { now } = readerFor(services);
      if (error) log.warn(`A mail was not sent: ${error.message}`);
      await store.write(async (db) => {
        if (!error) await writeSetting(db, SENT_AT, now);
        if (!error || isUndeliverable(error))
          return db.deleteFrom('mail_queue').where('id', '=', row.id).execute();
        return updateRow(db, 'mail_queue', row.id, {
          attempts: row.attempts + 1,
          fault: excerpt(error.message, 300),
          due_at: secondsAfter(now, Math.min(LONGEST_PAUSE_S, 5 * 2 ** row.attempts)),
        });
      });
    }
  },
};

export async function mailStatus({ db, services: { settings } }: Reader): Promise<MailStatus> {
  const queue = db.selectFrom('mail_queue');
  const oldest = await queue
    .select(['created_at', 'fault'])
    .orderBy('created_at')
    .limit(1)
    .executeTakeFirst();
  const { waiting } = await queue
    .select(({ fn }) => fn.countAll<number>().as('waiting'))
    .executeTakeFirstOrThrow();
  return {
    from: (settings.SMTP_URL && settings.MAIL_FROM) ?? null,
    waiting,
    oldest_at: oldest?.created_at ?? null,
    sent_at: (await readSetting(db, SENT_AT)) ?? null,
    fault: oldest?.fault ?? null,
  };
}
