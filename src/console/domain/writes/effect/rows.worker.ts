import { expose } from 'comlink';
import { ApiError } from '#core/service/api-error.ts';
import { hashJson } from '#core/json/hash.ts';
import type { ReviewContext } from '#core/review/finding.ts';
import { groupId, type NumberedRow } from '#core/review/groups.ts';
import { reviewEffect, type EffectReview, type ReviewedGroup } from '#core/review/review.ts';
import { compareRows, type RowRevision } from '#core/review/revision.ts';
import { rowsCsv, searchRows, sortRows, type RowOrder } from '#core/review/row-list.ts';
import { summarise } from '#core/review/summarise.ts';
import { mergedEffect, type ReviewSummary } from '#core/review/summary.ts';
import { PAGE_ROWS, rowCountOf, type EffectRow } from '#core/writes/effect.ts';
import type { WritePacketEffect } from '#generated/api.ts';

/** A write's effect, and where the rest of its rows are. */
export interface Source {
  write: string;
  effect: WritePacketEffect;
}

export interface RowQuery {
  group: string;
  /** Only the rows of the finding at this place in the summary. */
  finding?: number;
  search?: string;
  order?: RowOrder;
}

/** Errors lose their class between threads, so this one is told by its name. */
const altered = (message: string): Error => Object.assign(new Error(message), { name: 'AlteredRows' });

const PAGES_AT_ONCE = 4;

async function fetchPage(apiUrl: string, { write, effect }: Source, page: number): Promise<EffectRow[]> {
  const query = `cursor=${page * PAGE_ROWS}&limit=${PAGE_ROWS}`;
  const response = await fetch(`${apiUrl}/writes/${encodeURIComponent(write)}/rows?${query}`, {
    credentials: 'include',
  });
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => undefined));
  const { items } = (await response.json()) as { items: EffectRow[] };
  if (hashJson(items) !== effect.pages[page])
    throw altered(
      `The rows of ${write} from number ${page * PAGE_ROWS + 1} on do not have the hash that it states.`,
    );
  return items;
}

async function rowsOf(
  apiUrl: string,
  source: Source,
  onRows?: (count: number) => void,
): Promise<EffectRow[]> {
  const { pages, rows } = source.effect;
  if (pages.length === 0) return rows;
  const fetched: EffectRow[][] = [];
  const waiting = pages.keys();
  // The loops share one iterator, so each page is taken once.
  await Promise.all(
    Array.from({ length: PAGES_AT_ONCE }, async () => {
      for (const page of waiting) {
        const items = await fetchPage(apiUrl, source, page);
        fetched[page] = items;
        onRows?.(items.length);
      }
    }),
  );
  return fetched.flat();
}

let rows: NumberedRow[] = [];
let review: EffectReview = { findings: [], groups: [] };
let latest: { id: string; rows: readonly NumberedRow[] } | undefined;

function groupOf({ group }: RowQuery): ReviewedGroup {
  const found = review.groups.find((each) => groupId({ ...each, table: each.table.table }) === group);
  if (!found) throw new Error('These rows have not been read yet.');
  return found;
}

/** Scrolling asks for one part after another of the same list. */
function matching(query: RowQuery): readonly NumberedRow[] {
  const id = JSON.stringify(query);
  if (latest?.id === id) return latest.rows;
  const wanted = query.finding === undefined ? undefined : new Set(review.findings[query.finding]?.rows);
  const found = searchRows(
    groupOf(query).rows.filter((row) => wanted?.has(row) ?? true),
    query.search ?? '',
  );
  latest = { id, rows: query.order ? sortRows(found, query.order) : found };
  return latest.rows;
}

/** Holds all the rows of one write or batch, so that the page never has to. */
const reader = {
  async read(
    apiUrl: string,
    sources: Source[],
    context: ReviewContext,
    onRows: (count: number) => void,
  ): Promise<ReviewSummary> {
    rows = [];
    for (const source of sources) {
      const write = sources.length > 1 ? source.write : undefined;
      for (const row of await rowsOf(apiUrl, source, onRows))
        rows.push({ ...row, write, index: rows.length });
    }
    const effect = mergedEffect(sources.map((source) => source.effect));
    review = reviewEffect(effect, rows, context);
    const summary = summarise(review);
    // The sentence and the button are made from the counts, so those must be the counts of these rows.
    const isCounted = review.groups.every((group, at) => group.rows.length === summary.groups[at]?.count);
    if (!isCounted || rows.length !== rowCountOf({ ...effect, unseen: [] }))
      throw altered('The rows are not as many as the write says that it changes.');
    return summary;
  },

  list(query: RowQuery, start: number, count: number): { total: number; rows: NumberedRow[] } {
    const found = matching(query);
    return { total: found.length, rows: found.slice(start, start + count) };
  },

  csv: (query: RowQuery): Blob => new Blob([rowsCsv(groupOf(query), matching(query))]),

  compare: async (apiUrl: string, earlier: Source): Promise<RowRevision> =>
    compareRows(await rowsOf(apiUrl, earlier), rows),
};

export type RowReader = typeof reader;

expose(reader);
