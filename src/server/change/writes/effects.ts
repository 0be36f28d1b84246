import { setImmediate } from 'node:timers/promises';
import { effectOf, PAGE_ROWS, resultOf, type Effect, type EffectRow } from '#core/writes/effect.ts';
import { fitting, openPage, type StoredEffect } from '#core/writes/stored-effect.ts';
import { LIMITS } from '#core/service/limits.ts';
import type { WritePacketEffect } from '#generated/api.ts';
import { query } from '#server/platform/handlers.ts';
import { pageSize, skippedBy } from '#server/platform/paging.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { contentsOf, findWrite } from './queries.ts';

/** Pages are kept under their hashes, so a write that ran as it was shown stores its rows once. */
export async function keepPages(db: Database, { effect, pages }: StoredEffect): Promise<void> {
  for (const [index, rows] of pages.entries()) {
    const page = { hash: effect.pages[index] ?? '', rows };
    await db
      .insertInto('effect_pages')
      .values(page)
      .onConflict((clash) => clash.doNothing())
      .execute();
    // SQLite answers without yielding, so nothing else would be read until the last page.
    await setImmediate();
  }
}

export async function readPage(db: Database, hash: string): Promise<string> {
  const page = await db.selectFrom('effect_pages').select('rows').where('hash', '=', hash).executeTakeFirst();
  return page?.rows ?? '[]';
}

/** The rows of one page. An effect that is small enough to need no pages holds all its rows itself. */
export async function rowsOfPage(
  db: Database,
  { rows, pages }: WritePacketEffect,
  index: number,
): Promise<EffectRow[]> {
  return pages.length === 0 ? rows : (JSON.parse(await readPage(db, pages[index] ?? '')) as EffectRow[]);
}

export async function withPages(db: Database, effect: WritePacketEffect): Promise<StoredEffect> {
  const pages: string[] = [];
  for (const hash of effect.pages) pages.push(await readPage(db, hash));
  return { effect, pages };
}

export async function withRows(db: Database, effect: WritePacketEffect): Promise<Effect> {
  const { pages, ...rest } = effect;
  const rows = pages.length > 0 ? [] : effect.rows;
  for (const hash of pages) {
    const page = openPage(await readPage(db, hash), hash);
    if (!page) throw new Error("The stored rows of a write are not the ones that its effect's hashes name.");
    rows.push(...page);
    await setImmediate();
  }
  return { ...rest, rows };
}

export const listWriteRows = query('listWriteRows', async ({ db, actor }, { params, query: filter }) => {
  const contents = await contentsOf(db, (await findWrite(db, params.id)).id);
  const effect = filter.of === 'result' ? resultOf(contents) : effectOf(contents.packet);
  const { pages } = effect;
  const isWanted = ({ table, cause }: EffectRow): boolean =>
    table === (filter.table ?? table) && cause === (filter.cause ?? cause);
  const skip = skippedBy(filter);
  const size = pageSize(filter);
  const found: { row: EffectRow; place: number }[] = [];
  for (
    let index = pages.length > 0 ? Math.floor(skip / PAGE_ROWS) : 0;
    index < (pages.length || 1) && found.length <= size;
    index += 1
  ) {
    const placed = (await rowsOfPage(db, effect, index)).map((row, at) => ({
      row,
      place: index * PAGE_ROWS + at,
    }));
    found.push(...placed.filter(({ row, place }) => place >= skip && isWanted(row)));
  }
  const all = found.slice(0, size).map(({ row }) => row);
  const items = actor.kind === 'agent' ? all.slice(0, fitting(all, LIMITS.agentReplyBytes).length || 1) : all;
  return { items, next: found[items.length] ? String(found[items.length]?.place) : null };
});
