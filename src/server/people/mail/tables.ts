import type { MailOften } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    /** `message` is encrypted, since it may hold a link that sets a password. */
    mail_queue: {
      id: string;
      message: string;
      attempts: number;
      fault: string | null;
      created_at: string;
      due_at: string;
    };
    /** `digest_day` is the last day for which daily mail was looked for. */
    mail_choices: { person_id: string; often: MailOften; digest_day: string };
    /** What each person has been told of, among what still waits for them. */
    mailed: { person_id: string; mark: string };
  }
}

export const migrations: Migrations = {
  '0237-mail': [
    `create table mail_queue (
      id text primary key, message text not null, attempts integer not null, fault text,
      created_at text not null, due_at text not null)`,
    `create table mail_choices (person_id text primary key, often text not null, digest_day text not null)`,
    `create table mailed (person_id text not null, mark text not null, primary key (person_id, mark))`,
  ],
};
