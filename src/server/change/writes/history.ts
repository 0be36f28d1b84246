import { amountWritten } from '#core/review/findings/unlike-before.ts';
import { hasSettledKey } from '#core/review/groups.ts';
import { effectOf, rowCountOf, type EffectRow } from '#core/writes/effect.ts';
import { groupBy, rowId } from '#core/writes/rows.ts';
import type { WriteHistory, WritePacket } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { wholeJson } from '#server/platform/store/contents.ts';

const MOST_EARLIER = 20;
const MOST_WAITING = 50;
const MOST_KEYS = 100;

interface Proposal {
  connectorId: string;
  /** Null for a write that has no standing shape, and so no earlier writes of its kind. */
  shapeId: string | null;
  /** The connector's. What was stored under other masks may hold values that are masked now. */
  maskedSince?: string | null;
  /** The write that this one revises, which it is meant to overlap. */
  supersedes?: string;
  rows: readonly EffectRow[];
}

/** Gives all the rows of a write whose packet holds only a sample. */
type StoredRows = (writeId: string) => Promise<readonly EffectRow[]>;

async function latestPackets(
  { db }: Reader,
  [column, value]: ['shape_id' | 'connector_id', string],
  states: readonly ('committed' | 'gated' | 'held' | 'approved')[],
  limit: number,
): Promise<{ id: string; masked_since: string | null; packet: WritePacket }[]> {
  const found = await db
    .selectFrom('writes')
    .innerJoin('write_contents', 'write_contents.write_id', 'writes.id')
    .select(['writes.id', 'masked_since', 'write_contents.packet'])
    .where(`writes.${column}`, '=', value)
    .where('writes.state', 'in', states)
    .orderBy('writes.proposed_seq', 'desc')
    .limit(limit)
    .execute();
  const jsons = await Promise.all(found.map(({ packet }) => wholeJson(db, packet)));
  return found.flatMap((write, at) =>
    jsons[at] ? { ...write, packet: JSON.parse(jsons[at]) as WritePacket } : [],
  );
}

/** Of a large write, only the sample in its packet is looked at for amounts. */
async function earlierOf(
  reader: Reader,
  shapeId: string,
  maskedSince: string | null = null,
): Promise<WriteHistory['earlier']> {
  const writes = await latestPackets(reader, ['shape_id', shapeId], ['committed'], MOST_EARLIER);
  const effects = writes
    .filter(({ masked_since }) => masked_since === maskedSince)
    .map(({ packet }) => effectOf(packet));
  if (effects.length === 0) return undefined;
  const largest = new Map<string, { table: string; column: string; value: number }>();
  for (const row of effects.flatMap(({ rows }) => rows)) {
    for (const column of Object.keys(row.after ?? {})) {
      const id = `${row.table} ${column}`;
      const value = amountWritten(row, column);
      if (value > (largest.get(id)?.value ?? 0)) largest.set(id, { table: row.table, column, value });
    }
  }
  return {
    writes: effects.length,
    most_rows: Math.max(...effects.map(rowCountOf)),
    largest: [...largest.values()],
  };
}

async function overlapsOf(
  reader: Reader,
  { connectorId, supersedes, rows }: Proposal,
  storedRows: StoredRows,
): Promise<NonNullable<WriteHistory['overlaps']>> {
  const tables = new Set(rows.map(({ table }) => table));
  const waiting = await latestPackets(
    reader,
    ['connector_id', connectorId],
    ['gated', 'held', 'approved'],
    MOST_WAITING,
  );
  const rivals = waiting
    .map(({ id, packet }) => ({ id, effect: effectOf(packet) }))
    .filter(({ id, effect }) => id !== supersedes && effect.tables.some(({ table }) => tables.has(table)));
  if (rivals.length === 0) return [];
  const own = new Set(rows.filter(hasSettledKey).map(rowId));
  const overlaps = [];
  for (const { id, effect } of rivals) {
    const theirs = effect.pages.length > 0 ? await storedRows(id) : effect.rows;
    const shared = theirs.filter((row) => hasSettledKey(row) && own.has(rowId(row)));
    for (const [table, found] of groupBy(shared, (row) => row.table))
      overlaps.push({
        write_id: id,
        table,
        rows: found.length,
        keys: found.slice(0, MOST_KEYS).map(({ key }) => key),
      });
  }
  return overlaps;
}

/** What other writes say about a proposal, for its findings. Call it before the proposal is stored. */
export async function historyOf(
  reader: Reader,
  proposal: Proposal,
  storedRows: StoredRows,
): Promise<WriteHistory> {
  const earlier = proposal.shapeId
    ? await earlierOf(reader, proposal.shapeId, proposal.maskedSince)
    : undefined;
  const overlaps = await overlapsOf(reader, proposal, storedRows);
  return { ...(earlier && { earlier }), ...(overlaps.length > 0 && { overlaps }) };
}
