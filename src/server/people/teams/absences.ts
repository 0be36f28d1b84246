import { secondsAfter } from '#core/time/instant.ts';
import type { Absence } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { command, query } from '#server/platform/handlers.ts';
import { badField, conflict, notFound } from '#server/platform/problem.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { sweep } from '#server/platform/sweep.ts';
import { holdersOf } from './roster.ts';

type AbsenceRow = Tables['absences'];

const LONGEST_DAYS = 366;

async function present(db: Database, rows: AbsenceRow[]): Promise<Absence[]> {
  const actor = await actorsOf(
    db,
    rows.flatMap((row) => [row.person_id, row.stand_in_id]),
  );
  return rows.map((row) => ({
    person: actor(row.person_id),
    stand_in: actor(row.stand_in_id),
    until: row.until,
  }));
}

async function recordAbsence(change: Change, row: AbsenceRow, action: string): Promise<Absence> {
  const { person_id: id, stand_in_id, until } = row;
  await recordAccessChange(change, { type: 'absence', id }, action, { stand_in_id, until });
  return (await present(change.db, [row]))[0] ?? notFound('absence of', id);
}

async function end(change: Change, row: AbsenceRow): Promise<Absence> {
  await change.db.deleteFrom('absences').where('person_id', '=', row.person_id).execute();
  return recordAbsence(change, row, 'end_absence');
}

export const listAbsences = query('listAbsences', async ({ db, now }) => ({
  items: await present(
    db,
    await db.selectFrom('absences').selectAll().where('until', '>', now).orderBy('until').execute(),
  ),
  next: null,
}));

export const startAbsence = command('startAbsence', async (change, { body: { stand_in_id, ...wanted } }) => {
  const { db, actor, now } = change;
  if (stand_in_id === actor.id || !(await holdersOf(db, 'approver')).includes(stand_in_id))
    badField('/stand_in_id', 'unknown_stand_in', 'must be another active approver');
  const until = new Date(wanted.until).toJSON() ?? '';
  if (until <= now || until > secondsAfter(now, LONGEST_DAYS * 86_400))
    badField('/until', 'out_of_range', 'must be in the future, and within a year');
  const row = { person_id: actor.id, stand_in_id, until };
  await db
    .insertInto('absences')
    .values(row)
    .onConflict((clash) => clash.column('person_id').doUpdateSet(row))
    .execute();
  return recordAbsence(change, row, 'start_absence');
});

export const endAbsence = command('endAbsence', async (change) => {
  const own = change.db.selectFrom('absences').selectAll().where('person_id', '=', change.actor.id);
  return end(change, (await own.executeTakeFirst()) ?? conflict('not_away', 'You have named no stand-in.'));
});

export const endPastAbsences = sweep(
  'end absences',
  ({ db, now }) => db.selectFrom('absences').selectAll().where('until', '<=', now).execute(),
  async (change, row) => void (await end(change, row)),
);
