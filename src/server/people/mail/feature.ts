import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { conflict } from '#server/platform/problem.ts';
import { findPerson } from '../accounts/people.ts';
import { chooseMail } from './choice.ts';
import { mailStatus, queueMail, sendMail } from './queue.ts';
import { remindPeople } from './reminders.ts';
import { migrations } from './tables.ts';

const sendTest = command('sendTestMail', async (change) => {
  const to =
    (await findPerson(change.db, 'id', change.actor.id))?.email ??
    conflict('no_address', 'Your account has no e-mail address.');
  if (!(await queueMail(change, { to, subject: 'A test from Countersign', text: 'Mail works.\n' })))
    conflict('no_mail', 'Set COUNTERSIGN_SMTP_URL and COUNTERSIGN_MAIL_FROM, and restart the server.');
  return mailStatus(change);
});

export const feature: Feature = {
  migrations,
  handlers: [chooseMail, query('getMailStatus', mailStatus), sendTest],
  jobs: [remindPeople, sendMail],
};
