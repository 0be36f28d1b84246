// Finds the cases and the other rows that an erasure concerns. It changes nothing.
import { sql } from 'kysely';
import { hasEnded } from '#core/cases/case-rules.ts';
import { Mentions } from '#core/text/mentions.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { groupBy } from '#core/writes/rows.ts';
import type { ErasureFindings, ErasureTerms } from '#generated/api.ts';
import { everyGate } from '#server/approval/index.ts';
import { casesWithPendingWrite } from '#server/change/index.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyCase } from '#server/work/index.ts';
import { EVERY_PLACE, type TablePlace } from './places.ts';
import { caseOfRow, isRow, rowsIn, type Row } from './rows.ts';

export interface Stray {
  place: TablePlace;
  /** Its key. */
  row: Row;
  isErasable: boolean;
}

export interface Search {
  /** A case stands with its parent and its sub-cases, since they share papers and handles. */
  families: { cases: string[]; isBusy: boolean }[];
  strays: Stray[];
}

const CASES_NAMED = 200;
/** Longer than any value, which may lie across two parts of a file. */
const OVERLAP_BYTES = 2048;

async function* rowsMentioning(db: Database, place: TablePlace, mentions: Mentions): AsyncGenerator<Row> {
  let earlier: Buffer = Buffer.alloc(0);
  for await (const row of rowsIn(db, place)) {
    const texts = Object.values(row).map((value) => {
      if (!Buffer.isBuffer(value)) return typeof value === 'string' ? value : '';
      const joined = Buffer.concat(Number(row.position) > 0 ? [earlier, value] : [value]);
      earlier = value.subarray(-OVERLAP_BYTES);
      return joined.toString();
    });
    if (texts.some((text) => mentions.areIn(text))) yield row;
  }
}

async function isErasable(db: Database, place: TablePlace, row: Row): Promise<boolean> {
  if (!place.only) return Boolean(place.mention ?? place.namedBy ?? place.of);
  return !(await rowsIn(db, place, sql`${isRow(place, row)} and ${sql.raw(place.only)}`, []).next()).done;
}

async function familiesOf(
  db: Database,
  wanted: ReadonlySet<string>,
  mustAllBeWanted: boolean,
): Promise<Search['families']> {
  const all = await db
    .selectFrom(everyCase(db).as('each'))
    .select(['id', 'parent_id', 'state'])
    .orderBy('opened_seq')
    .execute();
  const roots = new Map<string, string>();
  for (const { id, parent_id } of all) roots.set(id, roots.get(parent_id ?? '') ?? id);
  const busy = new Set([
    ...(await everyGate(db).where('state', '=', 'open').execute()).map(({ case_id }) => case_id),
    ...(await casesWithPendingWrite(db)),
  ]);
  return [...groupBy(all, ({ id }) => roots.get(id)).values()]
    .filter((family) => family[mustAllBeWanted ? 'every' : 'some'](({ id }) => wanted.has(id)))
    .map((family) => ({
      cases: family.map(({ id }) => id),
      isBusy: family.some(({ id, state }) => !hasEnded(state) || busy.has(id)),
    }));
}

/** Whether the work on one of these cases has ended, and on all of its family. */
export async function anyHasEnded(db: Database, cases: readonly string[]): Promise<boolean> {
  return (await familiesOf(db, new Set(cases), false)).some(({ isBusy }) => !isBusy);
}

async function searchByAge({ db, now }: Reader, days: number): Promise<Search> {
  const recent = db
    .selectFrom('ledger')
    .select('seq_no')
    .where('case_id', '=', sql.ref<string>('old.id'))
    .where('at', '>', secondsAfter(now, -days * 86_400));
  const old = await db
    .selectFrom(everyCase(db).as('old'))
    .select('id')
    .where('erased_by', 'is', null)
    .where((row) => row.not(row.exists(recent)))
    .execute();
  const families = await familiesOf(db, new Set(old.map(({ id }) => id)), true);
  return { families: families.filter(({ isBusy }) => !isBusy), strays: [] };
}

export async function searchStore(
  reader: Reader,
  { values = [], cases = [], older_than_days }: ErasureTerms,
): Promise<Search> {
  if (older_than_days) return searchByAge(reader, older_than_days);
  const { db } = reader;
  const found = new Set(cases);
  const aliases = new Set<string>();
  const strays: Stray[] = [];
  const aliasesFirst = EVERY_PLACE.toSorted((a, b) => Number(b.isAlias ?? 0) - Number(a.isAlias ?? 0));
  for (const place of values.length > 0 ? aliasesFirst : []) {
    const isOwn = place.of && !place.isCopy;
    const mentions = new Mentions(
      isOwn || place.table === 'request_uploads' ? [...values, ...aliases] : values,
    );
    for await (const row of rowsMentioning(db, place, mentions)) {
      if (place.isAlias) aliases.add(String(row[place.key[0] ?? '']));
      const caseId = isOwn && (await caseOfRow(db, place, row));
      if (caseId) found.add(caseId);
      else
        strays.push({
          place,
          row: Object.fromEntries(place.key.map((column) => [column, row[column] ?? null])),
          isErasable: await isErasable(db, place, row),
        });
    }
  }
  return { families: await familiesOf(db, found, false), strays };
}

export function findingsIn({ families, strays }: Search): ErasureFindings {
  const cases = families.flatMap((family) => family.cases);
  const places = [
    ...groupBy(strays, ({ place, isErasable }) => `${place.name} ${isErasable}`).values(),
  ].flatMap(([first, ...more]) =>
    first ? { place: first.place.name, count: more.length + 1, erasable: first.isErasable } : [],
  );
  return {
    case_count: cases.length,
    cases: cases.slice(0, CASES_NAMED),
    busy_cases: families.flatMap((family) => (family.isBusy ? family.cases : [])).slice(0, CASES_NAMED),
    places,
  };
}
