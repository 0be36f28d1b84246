// Who changed this row? A job indexes the rows of each write that has landed, so that no command waits for it.
import { setImmediate } from 'node:timers/promises';
import type { Expression } from 'kysely';
import { scopeOf } from '#core/access/can.ts';
import { hashJson } from '#core/json/hash.ts';
import { resultOf, type EffectRow } from '#core/writes/effect.ts';
import type { WritePacketEffect, WriteSummary } from '#generated/api.ts';
import { readGateSummary } from '#server/approval/index.ts';
import { actorOf } from '#server/platform/auth/principals.ts';
import type { Reader, Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { recordIn } from '#server/platform/ledger.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { rowsOfPage } from './effects.ts';
import { contentsOf, findContents } from './queries.ts';
import type { WriteRow } from './tables.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    releaserOf: (db: Database, batchId: string) => Promise<string | null>;
  }
}

/** The last ledger record whose write is in the index. */
const CURSOR = 'changed_rows_seq';
const RECORDS_A_STEP = 200;
const ROWS_A_STATEMENT = 500;

const tidy = (text: string): string => text.trim().normalize('NFC').toLowerCase();

/** Without its schema, so that either spelling of a table finds it. */
const hashOfRow = (table: string, key: string): string =>
  hashJson([tidy(table).split('.').at(-1), key.split(',').map(tidy)]).slice(0, 24);

/** An update may have changed the key, and the row is then found under both. */
function hashesOf(
  { table, key, before, after }: EffectRow,
  columns: readonly string[] = Object.keys(key),
): string[] {
  const keys = [key, { ...key, ...before }, { ...key, ...after }].map((row) =>
    columns.map((name) => row[name]).join(),
  );
  return columns.length === 0 ? [] : [...new Set(keys)].map((each) => hashOfRow(table, each));
}

async function rowsAt(
  db: Database,
  effect: WritePacketEffect,
  page: number,
): Promise<{ row: EffectRow; hashes: string[] }[]> {
  return (await rowsOfPage(db, effect, page)).map((row) => ({
    row,
    hashes: hashesOf(row, effect.tables.find(({ table }) => table === row.table)?.key),
  }));
}

async function indexNewWrites({ store, closing }: Services): Promise<void> {
  const { db } = store;
  const entries: Tables['changed_rows'][] = [];
  const flush = (into: Database): Promise<unknown> =>
    into
      .insertInto('changed_rows')
      .values(entries.splice(0, ROWS_A_STATEMENT))
      .onConflict((clash) => clash.doNothing())
      .execute();
  while (!closing.aborted) {
    const records = await db
      .selectFrom('ledger')
      .select(['seq_no', 'line'])
      .where('kind', 'in', ['write.committed', 'write.reconciled'])
      .where('seq_no', '>', Number((await readSetting(db, CURSOR)) ?? 0))
      .orderBy('seq_no')
      .limit(RECORDS_A_STEP)
      .execute();
    const last = records.at(-1);
    if (!last) return;
    for (const { line } of records) {
      const write_id = recordIn(line)?.target.id ?? '';
      const contents = await findContents(db, write_id);
      const effect = contents && resultOf(contents);
      for (let page = 0; effect && page < (effect.pages.length || 1); page++) {
        for (const { hashes } of await rowsAt(db, effect, page))
          entries.push(...hashes.map((row_hash) => ({ row_hash, write_id, page })));
        while (entries.length >= ROWS_A_STATEMENT) await store.write(flush);
        await setImmediate();
      }
    }
    await store.write(async (into) => {
      if (entries.length > 0) await flush(into);
      await writeSetting(into, CURSOR, String(last.seq_no));
    });
  }
}

export const indexChangedRows: Job = {
  name: 'index changed rows',
  everySeconds: 5,
  run: (services) => indexNewWrites(services),
};

async function approversOf(
  reader: Reader,
  { gate_id, batch_id }: WriteRow,
): Promise<NonNullable<WriteSummary['row_change']>['approved_by']> {
  if (gate_id)
    return (await readGateSummary(reader, gate_id)).decisions.map(({ by, stands_in_for }) => ({
      person: by,
      stands_in_for,
    }));
  const releaser = batch_id && (await reader.services.lookups.releaserOf(reader.db, batch_id));
  return releaser ? [{ person: await actorOf(reader.db, releaser) }] : [];
}

export interface RowSearch {
  /** By `proposed_seq` and not by id, or SQLite would walk every landed write to keep the list's order. */
  positions: Expression<number>;
  changeBy: (write: WriteRow) => Promise<WriteSummary['row_change']>;
}

/** Agents may not ask, since whether a key has a match would tell them what masking hides. */
export async function searchRow(
  reader: Reader,
  { table, key }: { table?: string; key?: string },
): Promise<RowSearch> {
  const { db, actor, services } = reader;
  if (scopeOf(actor).agent_id)
    throw new Problem(403, 'staff_only', 'Only staff can search the write log by row.');
  if (!table) badField('/table', 'required', 'is needed with a key');
  if (!key) badField('/key', 'required', 'is needed with a table');
  await indexNewWrites(services);
  const hash = hashOfRow(table, key);
  const places = db.selectFrom('changed_rows').where('row_hash', '=', hash);
  return {
    positions: places.innerJoin('writes', 'writes.id', 'write_id').select('proposed_seq').$asScalar(),
    async changeBy(write) {
      const effect = resultOf(await contentsOf(db, write.id));
      const rows: EffectRow[] = [];
      for (const { page } of await places.select('page').where('write_id', '=', write.id).execute())
        rows.push(
          ...(await rowsAt(db, effect, page)).flatMap(({ row, hashes }) =>
            hashes.includes(hash) ? row : [],
          ),
        );
      return { rows, approved_by: await approversOf(reader, write) };
    },
  };
}
