import { departureFrom, describeDrift, driftBetween } from '../../core/writes/drift.ts';
import { agreeOn, netRows, pick, rowId, rowName, type TouchedRow } from '../../core/writes/rows.ts';
import type { WritePacket, WritePacketChange, WritePacketRow } from '../../generated/api.ts';
import type { Landed, Receipt } from '../connector.ts';
import { Refused } from '../result.ts';
import type { Session } from './session.ts';

type Sighting = TouchedRow & { now: WritePacketRow | null };

/** Runs the steps, and refuses at the first that departs from what was shown. */
export async function applyPacket(session: Session, packet: WritePacket): Promise<Receipt> {
  const changes: WritePacketChange[] = [];
  for (const step of packet.steps) {
    changes.push(await session.apply(step));
    const departure = departureFrom(packet, changes);
    if (departure) throw new Refused('rows_changed', departure.reason, departure.drift);
  }
  return { changes };
}

async function sight(
  session: Session,
  packet: WritePacket,
  changes: readonly WritePacketChange[],
): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const row of netRows(packet.steps, changes))
    sightings.push({ ...row, now: await session.findRow(row) });
  return sightings;
}

/** Reads every row once more, since a later step's trigger or cascade can undo an earlier step. */
export async function confirmRows(
  session: Session,
  packet: WritePacket,
  { changes }: Receipt,
): Promise<void> {
  const rows = await sight(session, packet, changes);
  const drift = driftBetween(
    rows.map((row) => ({ ...row, row: row.after && pick(row.after, row.written) })),
    rows.map((row) => ({ ...row, row: row.now && pick(row.now, row.written) })),
  );
  if (drift.length > 0) throw new Refused('rows_changed', describeDrift(drift), drift);
}

/** The packet's changes, with each row's last state as it is now. */
function asFound({ steps, changes }: WritePacket, sightings: readonly Sighting[]): WritePacketChange[] {
  const unplaced = new Map(sightings.map((row) => [rowId(row), row.now]));
  const placed = [...steps.entries()].reverse().flatMap(([index, step]) => {
    const change = changes[index];
    if (step.kind !== 'sql' || !change) return [];
    const rows = change.rows.map(({ before, after }) => {
      const id = rowId({ table: step.table, key: pick(before ?? after ?? {}, step.key) });
      const now = unplaced.get(id);
      unplaced.delete(id);
      return { before, after: now === undefined ? after : now };
    });
    return [{ ...change, rows }];
  });
  return placed.reverse();
}

/** Judges by the rows alone, so the target needs no table of ours. */
export async function judgeLanded(session: Session, packet: WritePacket): Promise<Landed> {
  const sightings = await sight(session, packet, packet.changes);
  const telling = sightings.filter(({ written, before, after }) => !agreeOn(written, before, after));
  const waiting = telling.filter(({ written, before, now }) => agreeOn(written, before, now));
  const landed = telling.filter(({ written, after, now }) => agreeOn(written, after, now));
  const strange = telling.filter((row) => !waiting.includes(row) && !landed.includes(row));
  const names = (rows: readonly Sighting[]): string => rows.slice(0, 5).map(rowName).join(', ');

  if (strange.length > 0)
    return { answer: 'unknown', reason: `Neither as before nor as approved: ${names(strange)}.` };
  if (waiting.length === 0) return { answer: 'all', changes: asFound(packet, sightings) };
  if (landed.length === 0) return { answer: 'none', reason: 'Every row is as it was before the write.' };
  return { answer: 'partial', reason: `As approved: ${names(landed)}. Still as before: ${names(waiting)}.` };
}
