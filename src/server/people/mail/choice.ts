// How often a person wants mail.
import { secondsAfter } from '#core/time/instant.ts';
import type { MailOften } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { command } from '#server/platform/handlers.ts';
import type { Database } from '#server/platform/store/tables.ts';

export const digestDay = ({ settings }: Services, now: string): string =>
  secondsAfter(now, -settings.MAIL_DAILY_HOUR * 3600).slice(0, 10);

export async function mailChoiceOf(db: Database, personId: string): Promise<MailOften> {
  return (
    (await db.selectFrom('mail_choices').select('often').where('person_id', '=', personId).executeTakeFirst())
      ?.often ?? 'at_once'
  );
}

export const chooseMail = command('chooseMail', async (change, { body: { often } }) => {
  const { db, actor, now, services } = change;
  const row = { person_id: actor.id, often, digest_day: digestDay(services, now) };
  await db
    .insertInto('mail_choices')
    .values(row)
    .onConflict((clash) => clash.column('person_id').doUpdateSet(row))
    .execute();
  await recordAccessChange(change, { type: 'mail', id: actor.id }, often);
  return { often };
});
