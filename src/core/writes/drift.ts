import type { RowDrift, WritePacket, WritePacketChange, WritePacketRow } from '../../generated/api.ts';
import { netRows, pick, rowId, rowName, touchedRows, type TouchedRow } from './rows.ts';
import { countRows, targetOf } from './steps.ts';

type RowState = Pick<TouchedRow, 'table' | 'key'> & { row: WritePacketRow | null };

const MOST_NAMED = 5;

function differingColumns(expected: WritePacketRow, found: WritePacketRow): string[] {
  return Object.keys({ ...expected, ...found }).filter((column) => expected[column] !== found[column]);
}

export function driftBetween(expected: readonly RowState[], found: readonly RowState[]): RowDrift[] {
  const byId = (states: readonly RowState[]): Map<string, RowState> =>
    new Map(states.map((state) => [rowId(state), state]));
  const [shown, seen] = [byId(expected), byId(found)];
  return [...new Map([...shown, ...seen])].flatMap(([id, { table, key }]) => {
    const [a, b] = [shown.get(id)?.row ?? null, seen.get(id)?.row ?? null];
    const isSame = a && b ? differingColumns(a, b).length === 0 : a === b;
    return isSame ? [] : [{ table, key, expected: a, found: b }];
  });
}

export const stateBefore = (row: TouchedRow): RowState => ({ ...row, row: row.before });

/** Only what the steps write: a default or a trigger may fill another column with the time. */
const stateWritten = (row: TouchedRow): RowState => ({
  ...row,
  row: row.after && pick(row.after, row.written),
});

function describeRow(drift: RowDrift): string {
  const { expected, found } = drift;
  if (!expected) return `${rowName(drift)} was not among the rows that were shown`;
  if (!found) return `${rowName(drift)} is gone or no longer matches`;
  const show = (value: string | null | undefined): string =>
    value === undefined ? 'absent' : JSON.stringify(value);
  const columns = differingColumns(expected, found).map(
    (column) => `${column} is ${show(found[column])}, not ${show(expected[column])}`,
  );
  return `${rowName(drift)} has changed: ${columns.join('; ')}`;
}

export function describeDrift(drift: readonly RowDrift[]): string {
  const more = drift.length > MOST_NAMED ? ` And ${drift.length - MOST_NAMED} more.` : '';
  return `${drift.slice(0, MOST_NAMED).map(describeRow).join('. ')}.${more}`;
}

/** How the steps that have run so far depart from the packet, if they do. */
export function departureFrom(
  packet: WritePacket,
  actual: readonly WritePacketChange[],
): { reason: string; drift: RowDrift[] } | undefined {
  const steps = packet.steps.slice(0, actual.length);
  const [shown, seen] = [netRows(steps, packet.changes), netRows(steps, actual)];
  const index = steps.length - 1;
  const step = steps[index];
  if (!step) return undefined;

  const drift = [
    driftBetween(shown.map(stateBefore), seen.map(stateBefore)),
    driftBetween(
      touchedRows(step, packet.changes[index]).map(stateWritten),
      touchedRows(step, actual[index]).map(stateWritten),
    ),
  ].find((rows) => rows.length > 0);
  if (drift) return { reason: describeDrift(drift), drift };

  const [rows, indirect] = [actual[index]?.rows.length ?? 0, actual[index]?.indirect ?? 0];
  if (rows !== packet.counts[index]) {
    return {
      reason: `Step ${index + 1} touches ${countRows(rows)} of ${targetOf(step)}, not ${packet.counts[index]}.`,
      drift: [],
    };
  }
  if (indirect !== packet.changes[index]?.indirect) {
    return {
      reason: `Triggers or cascades on ${targetOf(step)} change ${countRows(indirect)}, not ${packet.changes[index]?.indirect}.`,
      drift: [],
    };
  }
  return undefined;
}
