// The steps that remove things. Each can be repeated, so a server that dies in one loses nothing.
import { sql } from 'kysely';
import { hashJson } from '#core/json/hash.ts';
import { ERASE_CASE } from '#core/ledger/erasure.ts';
import { Mentions } from '#core/text/mentions.ts';
import { wordsOf } from '#core/text/search-words.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { casesWithPendingWrite } from '#server/change/index.ts';
import { SYSTEM, type Change, type Reader, type Services } from '#server/platform/context.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { SQLITE_INDEXES } from '#server/platform/search.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCase, recordOnCase } from '#server/work/index.ts';
import { EVERY_PLACE, type TablePlace } from './places.ts';
import { clearRows, isRow, ofCases, placeOf, rowsIn, type Row } from './rows.ts';
import type { Stray } from './search-store.ts';
import type { ErasureRow } from './tables.ts';

/** A repeat of a command comes within minutes. An older receipt that names no case may hold anything. */
const LOOSE_RECEIPTS_S = 86_400;
const HASHES_A_STATEMENT = 200;

/** The record is what lets a proof call each missing content erased, and not altered. */
export async function eraseCases(
  change: Change,
  erasure: ErasureRow,
  cases: readonly string[],
): Promise<void> {
  const { db } = change;
  for (const place of EVERY_PLACE.filter(({ of }) => of))
    await clearRows(db, place, ofCases(place, cases), place.blank);
  await clearRows(db, placeOf('cases'), ofCases(placeOf('cases'), cases), { erased_by: erasure.id });
  for (const id of cases)
    await recordOnCase(change, await findCase(db, id), {
      kind: 'control.changed',
      target: { type: 'erasure', id: erasure.id },
      action: ERASE_CASE,
      lineage: { requested_by: erasure.requested_by, approved_by: erasure.decided_by ?? SYSTEM.id },
      event: { kind: 'case.updated' },
    });
}

/** Search keeps a record's words apart and out of order, where no value would be recognised. */
async function dropFromSearch(db: Database, id: string, { values }: Mentions): Promise<void> {
  const gone = new Set(values.flatMap((value) => wordsOf(value)));
  for (const { words, kind } of await db
    .selectFrom('search_documents')
    .selectAll()
    .where('subject_id', '=', id)
    .execute())
    await db
      .updateTable('search_documents')
      .set({
        words: words
          .split(' ')
          .filter((word) => !gone.has(word))
          .join(' '),
      })
      .where('kind', '=', kind)
      .where('subject_id', '=', id)
      .execute();
}

export async function eraseStray(
  db: Database,
  { place, row: key }: Stray,
  mentions: Mentions,
): Promise<void> {
  const { mention } = place;
  const where = isRow(place, key);
  if (typeof mention === 'string')
    return clearRows(db, place, where, mention === 'blank' ? place.blank : undefined);
  if (!mention) return;
  const { text = [], json = [], rehash } = mention;
  for await (const row of rowsIn(db, place, where)) {
    const erased: Row = {};
    for (const column of [...text, ...json]) {
      const value = row[column];
      erased[column] = typeof value === 'string' ? mentions.eraseFrom(value, json.includes(column)) : null;
    }
    if (rehash) erased.artefact_hash = hashJson(JSON.parse(String(erased[rehash])));
    await clearRows(db, place, where, erased);
    if (typeof row.id === 'string') await dropFromSearch(db, row.id, mentions);
  }
}

async function dropNamed(
  db: Database,
  { namedBy = [] }: TablePlace,
  hashes: Set<string>,
  cases?: string[],
): Promise<void> {
  for (const [table, column] of namedBy) {
    const place = placeOf(table);
    if (hashes.size === 0 || (place.of && cases?.length === 0)) continue;
    for await (const row of rowsIn(db, place, cases && place.of && ofCases(place, cases), [column]))
      for (const [hash] of String(row[column]).matchAll(/[0-9a-f]{64}/g)) hashes.delete(hash);
  }
}

/** Files and pages of rows are stored once, under their hashes. They go when the last case that held them has. */
export async function dropUnnamedContents({ store }: Services): Promise<void> {
  for (const place of EVERY_PLACE.filter(({ namedBy }) => namedBy)) {
    const { seq_no } = await ledgerHead(store.db);
    const unnamed = new Set<string>();
    for await (const { hash } of rowsIn(store.db, place, undefined, [])) unnamed.add(String(hash));
    await dropNamed(store.db, place, unnamed);
    for (const left = [...unnamed]; left.length > 0;)
      await store.write(async (db) => {
        // A case may have come to hold the same content since the search began.
        const since = await db
          .selectFrom('ledger')
          .select('case_id')
          .distinct()
          .where('seq_no', '>', seq_no)
          .execute();
        const hashes = new Set(left.splice(0, HASHES_A_STATEMENT));
        await dropNamed(db, place, hashes, [
          ...since.flatMap(({ case_id }) => case_id ?? []),
          ...(await casesWithPendingWrite(db)),
        ]);
        if (hashes.size === 0) return;
        const where = sql`hash in (${sql.join([...hashes])})`;
        await clearRows(db, place, where);
        if (place.table === 'paper_contents') await clearRows(db, placeOf('content_parts'), where);
      });
  }
}

export async function pruneReceipts({ db, now }: Reader): Promise<void> {
  await db
    .updateTable('receipts')
    .set({ response: '' })
    .where('case_id', 'is', null)
    .where('at', '<', secondsAfter(now, -LOOSE_RECEIPTS_S))
    .where('response', '!=', '')
    .execute();
}

/** A deleted row stays in the store's files, and its words in SQLite's search index, until those are rewritten. */
export async function compactStore({ store }: Services): Promise<void> {
  if (store.dialect === 'sqlite')
    for (const index of Object.values(SQLITE_INDEXES).map((name) => sql.table(name)))
      await store.write((db) => sql`insert into ${index} (${index}) values ('rebuild')`.execute(db));
  await store.compact(
    EVERY_PLACE.flatMap(({ table, of, mention, namedBy }) => ((of ?? mention ?? namedBy) ? table : [])),
  );
}
