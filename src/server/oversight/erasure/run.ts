import { hasEnded } from '#core/cases/case-rules.ts';
import { Mentions } from '#core/text/mentions.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { ErasureFindings } from '#generated/api.ts';
import { readerFor, SYSTEM, type Change, type Reader, type Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { transact } from '#server/platform/transact.ts';
import { everyCase } from '#server/work/index.ts';
import { compactStore, dropUnnamedContents, eraseCases, eraseStray, pruneReceipts } from './erase.ts';
import { anyHasEnded, findingsIn, searchStore, type Search } from './search-store.ts';
import { advanceErasure, findErasure, termsWithValues } from './stored.ts';
import type { ErasureRow } from './tables.ts';

const RETENTION_EVERY_S = 7 * 86_400;
const FAMILIES_A_TRANSACTION = 10;

/** Does nothing once the erasure has been withdrawn, or another server has finished it. */
function whileInForce(
  services: Services,
  { id, state }: ErasureRow,
  step: (change: Change, row: ErasureRow) => Promise<unknown>,
): Promise<void> {
  return transact(services, SYSTEM, async (change) => {
    const row = await findErasure(change.db, id);
    if (row.state === state) await step(change, row);
  });
}

async function eraseEndedCases(services: Services, erasure: ErasureRow, { families }: Search): Promise<void> {
  for (const left = families.filter(({ isBusy }) => !isBusy); left.length > 0 && !services.closing.aborted;) {
    const some = left.splice(0, FAMILIES_A_TRANSACTION);
    await whileInForce(services, erasure, async (change, row) => {
      const cases: string[] = [];
      for (const family of some) {
        // It may have been reopened since the search, or erased by another server.
        const now = await everyCase(change.db).where('id', 'in', family.cases).execute();
        if (now.every(({ state }) => hasEnded(state)) && now.some(({ erased_by }) => erased_by !== row.id))
          cases.push(...family.cases);
      }
      if (cases.length === 0) return;
      await eraseCases(change, row, cases);
      await updateRow(change.db, 'erasures', row.id, {
        erased_cases: row.erased_cases + cases.length,
        must_compact: 1,
      });
    });
  }
}

async function erase(services: Services, erasure: ErasureRow): Promise<void> {
  const terms = termsWithValues(services, erasure);
  const first = await searchStore(readerFor(services), terms);
  await eraseEndedCases(services, erasure, first);
  if (services.closing.aborted) return;
  await dropUnnamedContents(services);

  const search = (): Promise<Search> => searchStore(readerFor(services), { ...terms, cases: [] });
  const open = first.families.filter(({ isBusy }) => isBusy);
  // A case that is still being worked needs its masked values and its receipts.
  for (const stray of open.length === 0 && terms.values ? (await search()).strays : [])
    if (stray.isErasable)
      await whileInForce(services, erasure, ({ db }) =>
        eraseStray(db, stray, new Mentions(terms.values ?? [])),
      );

  // The result is what a last search still finds, and not what was meant to go.
  const left = open.length > 0 ? { families: open, strays: [] } : await search();
  const found = findingsIn(left);
  const isOver =
    found.busy_cases.length === 0 &&
    (await areErased(services.store.db, [...found.cases, ...(terms.cases ?? [])], erasure.id));
  await whileInForce(services, erasure, async (change) => {
    await pruneReceipts(change);
    await advanceErasure(change, erasure.id, 'run', {
      found: JSON.stringify(found),
      ran_at: isOver || found.busy_cases.length > 0 ? change.now : null,
      fault: null,
      ...(isOver && erasure.state === 'running' && { secret: null, must_compact: 1 }),
    });
  });
}

async function areErased(db: Database, cases: string[], by: string): Promise<boolean> {
  return (
    await everyCase(db)
      .where('id', 'in', ['', ...cases])
      .execute()
  ).every(({ erased_by }) => erased_by === by);
}

const busyCasesOf = ({ found }: ErasureRow): string[] => (JSON.parse(found) as ErasureFindings).busy_cases;

async function isDue({ db, now }: Reader, erasure: ErasureRow): Promise<boolean> {
  const { state, ran_at } = erasure;
  if (state === 'standing') return ran_at === null || secondsAfter(ran_at, RETENTION_EVERY_S) <= now;
  const busy = busyCasesOf(erasure);
  return state === 'running' && (ran_at === null || (busy.length > 0 && (await anyHasEnded(db, busy))));
}

async function runErasure(services: Services, id: string): Promise<void> {
  const { db } = services.store;
  const earlier = await findErasure(db, id);
  if (await isDue(readerFor(services), earlier)) await erase(services, earlier);
  if (!(await findErasure(db, id)).must_compact || services.closing.aborted) return;
  await dropUnnamedContents(services);
  await compactStore(services);
  await transact(services, SYSTEM, async (change) => {
    const row = await findErasure(change.db, id);
    const isDone = row.state === 'running' && row.ran_at !== null && busyCasesOf(row).length === 0;
    await advanceErasure(change, id, isDone ? 'finish' : 'compact', {
      must_compact: 0,
      fault: null,
      ...(isDone && { state: 'done' }),
    });
  });
}

export const runErasures: Job = {
  name: 'run erasures',
  everySeconds: 60,
  wakeOn: ['control.changed', 'case.closed', 'case.cancelled'],
  async run(services) {
    const due = services.store.db
      .selectFrom('erasures')
      .select(['id', 'fault'])
      .where((row) => row('state', 'in', ['running', 'standing']).or('must_compact', '=', 1));
    for (const { id, fault } of await due.orderBy('position').execute())
      await runErasure(services, id).catch(async (error: Error) => {
        if (error.message !== fault)
          await transact(services, SYSTEM, (change) =>
            advanceErasure(change, id, 'fail', { fault: error.message }),
          );
        throw error;
      });
  },
};
