import { groupBy } from '#core/writes/rows.ts';
import { numberIn, quoted } from '../cells.ts';
import { warning, type Finding } from '../finding.ts';
import { afterOf, beforeOf, isWritten, type Group, type NumberedRow } from '../groups.ts';
import { codeOf, INVISIBLE } from '../invisible.ts';
import { ASCII, lookAlikeIn, skeletonOf } from '../look-alikes.ts';

const DIRECTION = /\p{Bidi_Control}/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** UTF-8 that was read as Latin-1, and the mark that a decoder leaves where it gave up. */
const GARBLED = /Ã[\u0080-\u00BF]|Â[\u00A0-\u00BF]|â€|\uFFFD/;
const PADDED_TYPE = /^(?:bpchar|char(?:acter)?\s*\()/i;

const FAULTS = {
  'look-alike': (text: string) => {
    const found = lookAlikeIn(text);
    return found && `a look-alike, ${found.name} “${found.character}” (${codeOf(found.character)}),`;
  },
  invisible: (text: string) => {
    if (ASCII.test(text)) return undefined;
    // Text that runs from right to left needs the two plain marks, though never an override.
    const [character] =
      INVISIBLE.exec(RIGHT_TO_LEFT.test(text) ? text.replace(/[\u200E\u200F\u061C]/g, '') : text) ?? [];
    return (
      character &&
      `${DIRECTION.test(character) ? 'a mark that changes the direction of text' : 'an invisible character'} (${codeOf(character)})`
    );
  },
  garbled: (text: string) => (GARBLED.test(text) ? 'letters garbled by a wrong encoding' : undefined),
  space: (text: string) => {
    const trimmed = text.trim();
    if (trimmed === '' || trimmed.includes('\n')) return undefined;
    if (trimmed !== text)
      return `a stray space or line end at its ${text.startsWith(trimmed) ? 'end' : 'start'}`;
    return !text.includes(' ') && /\d|@/.test(text) && /[a-z]\S?[\u00A0\u2000-\u200A]\S?[a-z]/i.test(text)
      ? 'an unusual space'
      : undefined;
  },
} satisfies Record<string, (text: string) => string | undefined>;

/** What is newly wrong with one text, each to follow "has". */
export const textFaultsIn = (text: string, before = ''): string[] =>
  Object.values(FAULTS).flatMap((faultIn) =>
    faultIn(text) === faultIn(before) ? [] : (faultIn(text) ?? []),
  );

const domainOf = (text: string | null): string | undefined =>
  /@([^@\s]+)$/.exec(text?.slice(-300) ?? '')?.[1]?.toLowerCase();

/** Plain letters can deceive too: "rn" for "m", or "1" for "l". */
function imitations(column: string, rows: readonly NumberedRow[]): Finding[] {
  const domains = groupBy(rows, (row) => domainOf(afterOf(row, column)));
  for (const row of rows) {
    const old = domainOf(beforeOf(row, column));
    if (!domains.has(old)) domains.set(old, []);
  }
  const alike = groupBy(
    [...domains.keys()].filter((domain) => domain !== undefined),
    skeletonOf,
  );
  const forged = [...alike.values()].flatMap((names) => {
    // An old domain that no new value has is the model. Failing that, the most common one is.
    const weight = (name: string): number => domains.get(name)?.length || Infinity;
    const [model, ...others] = names.sort((a, b) => weight(b) - weight(a));
    return others.flatMap((name) => (domains.get(name) ?? []).map((row) => ({ row, name, model })));
  });
  const unchanged = rows.filter((row) => {
    const before = beforeOf(row, column);
    const after = afterOf(row, column);
    // Replacing an odd letter by the plain one is a repair.
    if (!before || !after || after.length > 200 || !ASCII.test(before) || numberIn(after) !== undefined)
      return false;
    return before.toLowerCase() !== after.toLowerCase() && skeletonOf(before) === skeletonOf(after);
  });
  return [
    ...warning(
      'text',
      column,
      forged.map(({ row }) => row),
      (count) =>
        `${column} has the domain ${quoted(forged[0]?.name ?? '')}, which only looks like ${quoted(forged[0]?.model ?? '')}, in ${count}`,
    ),
    ...warning(
      'text',
      column,
      unchanged,
      (count) => `${column} looks the same as before, and is not, in ${count}`,
    ),
  ];
}

/** New text that is not what it looks like. What the old value already had is not this write's doing. */
export function textFindings(group: Group): Finding[] {
  if (group.cause !== 'step' && group.action === 'insert') return [];
  const { columns, types } = group.table;
  return group.written.flatMap((column) => {
    const rows = group.rows.filter((row) => isWritten(row, column) && afterOf(row, column));
    const isPadded = PADDED_TYPE.test(types?.[columns.indexOf(column)] ?? '');
    const faults = Object.entries(FAULTS).flatMap(([name, faultIn]) => {
      if (name === 'space' && isPadded) return [];
      const isNew = (row: NumberedRow): boolean => {
        const fault = faultIn(afterOf(row, column) ?? '');
        return fault !== undefined && fault !== faultIn(beforeOf(row, column) ?? '');
      };
      return warning(
        'text',
        column,
        rows.filter(isNew),
        (count, first) => `${column} has ${faultIn(afterOf(first, column) ?? '')} in ${count}`,
      );
    });
    return [...faults, ...imitations(column, rows)];
  });
}
