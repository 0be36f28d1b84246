import { covers, type Work } from '#core/access/scopes.ts';
import type { Reader } from '#server/platform/context.ts';
import { Problem } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { StopRow } from './tables.ts';

const selectEngaged = prepared([], (db) =>
  db.selectFrom('stops').selectAll().where('state', '=', 'engaged').orderBy('engaged_seq'),
);

/** The oldest engaged stop that covers this work. Asked inside a Change, the answer holds until it commits. */
export async function stopCovering({ db }: Pick<Reader, 'db'>, work: Work): Promise<StopRow | undefined> {
  return (await selectEngaged(db, {})).find((stop) => covers(stop, work));
}

export async function refuseIfStopped(reader: Pick<Reader, 'db'>, work: Work): Promise<void> {
  const stop = await stopCovering(reader, work);
  if (!stop) return;
  throw new Problem(
    423,
    'stopped',
    `${stop.id} has stopped ${stop.target_name ?? 'everything'}: ${stop.reason}`,
  );
}
