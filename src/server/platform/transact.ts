import type { Principal } from '#core/access/can.ts';
import type { LedgerRecord, Role } from '#generated/api.ts';
import { requireAnyRole } from './auth/access.ts';
import { readerFor, type Change, type Reaction, type Services, type Veto } from './context.ts';
import { appendRecord } from './ledger.ts';
import { prepared, preparedInsert } from './store/prepared.ts';
import type { WriteOptions } from './store/store.ts';
import type { Tables } from './store/tables.ts';

const insertEvent = preparedInsert('outbox');
const countOne = prepared(['prefix'], (db, { prefix }) =>
  db
    .insertInto('counters')
    .values({ prefix, last: 1 })
    .onConflict((clash) =>
      clash.column('prefix').doUpdateSet((row) => ({ last: row('counters.last', '+', 1) })),
    )
    .returning('last'),
);

/** Commits `work` together with its ledger records, the reactions to them, and their events. */
export async function transact<Result>(
  services: Services,
  actor: Principal,
  work: (change: Change, rolesUsed: readonly Role[], records: readonly LedgerRecord[]) => Promise<Result>,
  options?: WriteOptions,
): Promise<Result> {
  const records: LedgerRecord[] = [];
  const events: Tables['outbox'][] = [];
  const rolesUsed: Role[] = [];

  const result = await services.store.write(async (db) => {
    const change: Change = {
      db,
      actor,
      now: readerFor(services).now,
      services,
      async record(entry) {
        const record = await appendRecord(change, entry);
        records.push(record);
        return record;
      },
      announce({ seq_no }, event, groups) {
        const audience = JSON.stringify(groups);
        const body = JSON.stringify({ ...event, seq_no });
        events.push({ seq_no, position: events.length, audience, event: body });
      },
      async requireRole(role) {
        await requireAnyRole(change, [role]);
        rolesUsed.push(role);
      },
      nextId: async (prefix) => `${prefix}-${(await countOne(db, { prefix }))[0]?.last}`,
    };

    const outcome = await work(change, rolesUsed, records);
    const { vetoes, reactions } = services;
    // The list grows as reactions record, and the loop takes those in too.
    for (const record of records) {
      const concerns = ({ to }: Veto | Reaction): boolean => to === 'all' || to.includes(record.kind);
      for (const { check } of vetoes.filter(concerns)) await check(change, record);
      for (const { react } of reactions.filter(concerns)) await react(change, record);
    }
    for (const event of events) await insertEvent(db, event);
    return outcome;
  }, options);

  services.jobs.wake(records.map(({ kind }) => kind));
  return result;
}
