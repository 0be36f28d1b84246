import { setImmediate } from 'node:timers/promises';
import { sql, type SelectQueryBuilder } from 'kysely';
import { storedTime } from '#core/time/stored-time.ts';
import type { Input } from '#server/platform/handlers.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { everyCase } from '#server/work/index.ts';

export type Match = Pick<Tables['ledger'], 'seq_no' | 'actor_id' | 'line'>;
export type Filters = Input<'exportAudit'>['query'];
type Positions = SelectQueryBuilder<Tables, 'ledger', { seq_no: number }>;
type Filter = (select: Positions) => Positions;

/** Ledger positions, with both ends included. */
interface Span {
  low: number;
  high: number;
}

/** The most positions that one statement walks, so that a filter which few records pass holds up nobody else. */
const STRETCH = 2000;

/** Each of these has an index in the ledger's order. */
function indexedFilters({ actor, kind, case_id }: Filters): Filter[] {
  const filters: Filter[] = [];
  if (actor) filters.push((select) => select.where('actor_id', '=', actor.trim()));
  if (kind) filters.push((select) => select.where('kind', 'in', kind));
  if (case_id) filters.push((select) => select.where('case_id', '=', case_id.trim().toUpperCase()));
  return filters;
}

function inTime(select: Positions, { from, to }: Filters): Positions {
  const since = from ? select.where('at', '>=', storedTime(from)) : select;
  return to ? since.where('at', '<', storedTime(to)) : since;
}

function inModule(db: Database, select: Positions, { module }: Filters): Positions {
  if (!module) return select;
  const ofCase = db.selectFrom(everyCase(db).as('cases')).select('module');
  return select.where((row) => row(ofCase.where('id', '=', row.ref('ledger.case_id')), '=', module));
}

const within = (select: Positions, { low, high }: Span): Positions =>
  select.where('seq_no', '>=', low).where('seq_no', '<=', high);

/** The servers' clocks may differ, so the earliest record need not be the first. */
async function narrowToTime(every: Positions, filters: Filters, span: Span): Promise<Span> {
  const { low, high } = await inTime(every, filters)
    .clearSelect()
    // With the bare column, the store would walk the ledger and not the index of times.
    .select([sql<number | null>`min(seq_no + 0)`.as('low'), sql<number | null>`max(seq_no + 0)`.as('high')])
    .executeTakeFirstOrThrow();
  return { low: Math.max(span.low, low ?? 0), high: Math.min(span.high, high ?? 0) };
}

/** The first records of `span` that pass the filters. */
export async function firstMatches(
  db: Database,
  filters: Filters,
  {
    order,
    most,
    stretch = STRETCH,
    ...span
  }: Span & { order: 'asc' | 'desc'; most: number; stretch?: number },
): Promise<Match[]> {
  const every = db.selectFrom('ledger').select('seq_no');
  const ordered = every.orderBy('seq_no', order);
  const indexed = indexedFilters(filters);
  const passing = indexed.reduce(
    (select, filter) => filter(select),
    inModule(db, inTime(ordered, filters), filters),
  );
  const [near, far, step] = order === 'asc' ? (['low', 'high', 1] as const) : (['high', 'low', -1] as const);
  const found: Match[] = [];
  for (let stretches = 0; span.low <= span.high; stretches++) {
    const length = Math.min(stretch, span.high - span.low + 1);
    const select = within(passing, { ...span, [far]: span[near] + step * (length - 1) });
    found.push(
      ...(await select
        .select(['actor_id', 'line'])
        .limit(most - found.length)
        .execute()),
    );
    if (found.length === most) break;
    span[near] += step * length;
    if (stretches === 0 && (filters.from ?? filters.to)) span = await narrowToTime(every, filters, span);
    // No record can pass before the next that each index has.
    for (const filter of indexed) {
      const next = await within(filter(ordered), span).limit(1).executeTakeFirst();
      if (!next) return found;
      span[near] = next.seq_no;
    }
    await setImmediate();
  }
  return found;
}
