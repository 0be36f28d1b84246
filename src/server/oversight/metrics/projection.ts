import type { LedgerRecord, MetricProgress } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { ledgerHead, recordIn } from '#server/platform/ledger.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { marksNeededBy, MEASURED_KINDS, tallyRecords, type Tally } from './facts.ts';
import { addToRunningTotals } from './running-totals.ts';

const CURSOR = 'metrics.projected';
const UNREADABLE = 'metrics.unreadable';
/** Commands wait while a step is stored, so it is kept short. */
const RECORDS_A_STEP = 500;
const STEPS_A_READ = 4;
const ROWS_A_STATEMENT = 50;

function* inParts<Row>(rows: Row[]): Generator<Row[]> {
  for (let at = 0; at < rows.length; at += ROWS_A_STATEMENT) yield rows.slice(at, at + ROWS_A_STATEMENT);
}

export async function progressOf(db: Database): Promise<MetricProgress> {
  return {
    projected: Number((await readSetting(db, CURSOR)) ?? 0),
    records: (await ledgerHead(db)).seq_no,
    unreadable: Number((await readSetting(db, UNREADABLE)) ?? 0),
  };
}

async function readMarks(db: Database, marks: string[]): Promise<Map<string, LedgerRecord>> {
  const found = new Map<string, LedgerRecord>();
  for (const part of inParts([...new Set(marks)])) {
    const rows = await db
      .selectFrom('metric_marks')
      .innerJoin('ledger', 'ledger.seq_no', 'metric_marks.seq_no')
      .select(['mark', 'line'])
      .where('mark', 'in', part)
      .execute();
    for (const { mark, line } of rows) {
      const record = recordIn(line);
      if (record) found.set(mark, record);
    }
  }
  return found;
}

async function storeTally(db: Database, tally: Tally, after: number): Promise<void> {
  const marks = [...tally.marked].map(([mark, { seq_no }]) => ({ mark, seq_no }));
  for (const part of inParts(marks.filter(({ seq_no }) => seq_no > after))) {
    await db
      .insertInto('metric_marks')
      .values(part)
      .onConflict((clash) =>
        clash.column('mark').doUpdateSet((row) => ({ seq_no: row.ref('excluded.seq_no') })),
      )
      .execute();
  }
  for (const part of inParts(tally.counted)) await db.insertInto('metric_facts').values(part).execute();
  for (const part of inParts(tally.uncounted.map(({ seq_no }) => seq_no)))
    await db.deleteFrom('metric_facts').where('seq_no', 'in', part).execute();
  await addToRunningTotals(db, tally);
}

/** Reads nothing but the ledger, and moves the cursor in the same transaction, so each record counts once. */
async function projectStep(db: Database): Promise<MetricProgress> {
  const { projected: after, records: head, unreadable: earlier } = await progressOf(db);
  const projected = Math.min(head, after + RECORDS_A_STEP);
  const rows = await db
    .selectFrom('ledger')
    .select(['kind', 'line'])
    .where('seq_no', '>', after)
    .where('seq_no', '<=', projected)
    .orderBy('seq_no')
    .execute();
  // Filtered here: in SQL, an index by kind could draw the planner away from the short range.
  const measured = rows.filter(({ kind }) => MEASURED_KINDS.includes(kind));
  const records = measured.flatMap(({ line }) => recordIn(line) ?? []);
  const unreadable = earlier + measured.length - records.length;
  if (unreadable > earlier) await writeSetting(db, UNREADABLE, String(unreadable));
  await storeTally(db, tallyRecords(records, await readMarks(db, records.flatMap(marksNeededBy))), after);
  await writeSetting(db, CURSOR, String(projected));
  return { projected, records: head, unreadable };
}

/** Takes in all that has committed by now, a step at a time. */
async function catchUp({ store, closing }: Services, mostSteps = Infinity): Promise<MetricProgress> {
  const progress = await progressOf(store.db);
  for (let step = 0; step < mostSteps && progress.projected < progress.records && !closing.aborted; step++) {
    const { projected, unreadable } = await store.write(projectStep);
    Object.assign(progress, { projected: Math.min(projected, progress.records), unreadable });
  }
  return progress;
}

/** A read takes in what the job has not reached yet, but does not wait for a rebuild. */
export const catchUpToRead = (services: Services): Promise<MetricProgress> => catchUp(services, STEPS_A_READ);

/** In the background and not as a reaction, so that a command pays nothing for being measured. */
export const projectLedger: Job = {
  name: 'project metrics',
  everySeconds: 1,
  run: async (services) => void (await catchUp(services)),
};

export async function discardProjection(db: Database): Promise<void> {
  for (const table of ['metric_facts', 'metric_marks', 'metric_totals'] as const)
    await db.deleteFrom(table).execute();
  for (const setting of [CURSOR, UNREADABLE]) await writeSetting(db, setting, '0');
}
