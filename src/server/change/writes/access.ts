import { can, scopeOf } from '#core/access/can.ts';
import { WITHHELD } from '#core/access/withheld.ts';
import { sealPacket } from '#core/writes/packet.ts';
import type { MaskClass, Write, WriteState, WriteSummary } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { findConnectorRow, masksOf, type ConnectorMasks } from '../connectors/registry.ts';
import { writesOfCase } from './lists.ts';
import type { WriteRow } from './tables.ts';

/** Gives a test of whether the caller may see the rows of each of these writes. */
export async function rowsVisibleTo(
  { db, actor }: Reader,
  writes: readonly WriteRow[],
): Promise<(write: WriteRow) => boolean> {
  if (!scopeOf(actor).agent_id) return () => true;
  const masks = new Map<string, ConnectorMasks>();
  for (const id of new Set(writes.map(({ connector_id }) => connector_id)))
    masks.set(id, masksOf(await findConnectorRow(db, id)));
  return ({ connector_id, masked_since, unmasked, state, proposed_by, started_at }) => {
    // It was told all of this when it proposed, and has to be able to read why.
    if (
      state === 'refused' &&
      proposed_by === actor.id &&
      started_at === null &&
      masked_since === masks.get(connector_id)?.since
    )
      return true;
    const { since, classes } = masks.get(connector_id) ?? masksOf(undefined);
    // What was stored before a column was masked holds its values.
    const shown = masked_since === since ? (JSON.parse(unmasked) as MaskClass[]) : classes;
    return can(actor, 'see_rows', { connector_id, unmasked: shown });
  };
}

export async function withheldOnCases(reader: Reader, caseIds: readonly string[]): Promise<Set<string>> {
  if (!scopeOf(reader.actor).agent_id) return new Set();
  const writes = (await Promise.all([...new Set(caseIds)].map((id) => writesOfCase(reader.db, id)))).flat();
  const isVisible = await rowsVisibleTo(reader, writes);
  return new Set(
    writes.filter((write) => !isVisible(write)).flatMap(({ id, gate_id }) => [id, gate_id ?? id]),
  );
}

/** These reasons are the words of people and of the server. Any other may quote the target. */
const EXPLAINED: readonly WriteState[] = ['rejected', 'changes_requested', 'withdrawn'];

export function withheldSummary(write: WriteSummary): WriteSummary {
  const reason = EXPLAINED.includes(write.state) ? write.reason : null;
  return { ...write, reason, consequence: WITHHELD.words, packet_hash: WITHHELD.hash, withheld: true };
}

/** A write with nothing in it that came from its target or was meant for it. */
export function withheldWrite({ packet, permission, waits_until, ...write }: Write): Write {
  const { title, why, case_type, proposed_at, one_off, shape } = packet;
  const blank = sealPacket({
    title,
    why,
    case_type,
    proposed_at,
    one_off,
    parameters: {},
    counts: [0],
    shape: { ...shape, parameters: {}, steps: [{ kind: 'statement', sql: `-- ${WITHHELD.words}` }] },
    changes: [{ columns: [], rows: [], indirect: 0 }],
  });
  return {
    ...withheldSummary(write),
    packet: blank,
    permission,
    checks: [],
    changes: [],
    effect: null,
    output: null,
    drift: [],
    waiting_for: null,
    waits_until,
  };
}
