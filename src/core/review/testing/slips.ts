import { addDays, money, TODAY } from './values.ts';

// A slip spoils one row of a good write, unless it says otherwise. `least` is the fewest rows among which it
// can be called a slip at all: one row cannot be "another customer's" when it is the only row.

const slip = (name, plant, least = 1) => ({ name, plant, least });

const rewrite = (name, column, change, least) =>
  slip(`${name} ${column}`, ({ after }) => (after[column] = change(after[column])), least);

const inSameForm = (value, number) => (value.includes('.') ? money(number) : String(Math.round(number)));

export const times = (column, factor, least) =>
  rewrite(`× ${factor} in`, column, (value) => inSameForm(value, value * factor), least);

export const negated = (column, least) => rewrite('a minus in', column, (value) => `-${value}`, least);
export const becomes = (column, value, least) => rewrite(`${value} in`, column, () => value, least);
export const offBy = (column, amount) =>
  rewrite(`${amount} too much in`, column, (value) => inSameForm(value, Number(value) + amount), 4);
export const decimalComma = (column) => rewrite('a comma in', column, (value) => value.replace('.', ','));
export const wrongYear = (column, year, least) =>
  rewrite(`the year ${year} in`, column, (value) => year + value.slice(4), least);
export const daysLate = (column, days) =>
  rewrite(`${days} days late in`, column, (value) => addDays(value, days), 4);
export const lostZero = (column) => rewrite('a lost zero in', column, (value) => value.slice(1));
export const cutShort = (column) => rewrite('a cut in', column, (value) => value.slice(0, 12));
export const suffixed = (name, column, suffix) => rewrite(name, column, (value) => value + suffix);
export const trailingSpace = (column) => suffixed('a space after', column, ' ');
export const hiddenSpace = (column) =>
  rewrite('a zero-width space in', column, (value) => `${value.slice(0, 2)}\u200B${value.slice(2)}`);
export const reversed = (column) => suffixed('a direction override in', column, '\u202Efdp.exe');
export const garbled = (column) => suffixed('a wrong encoding in', column, ' RenÃ©e');
export const swapped = (column, from, to, least) =>
  rewrite(`${to} for ${from} in`, column, (value) => value.replace(from, to), least);

export const lostKey = (column, key) =>
  rewrite(`${key} lost from`, column, (value) => JSON.stringify({ ...JSON.parse(value), [key]: undefined }));

export const alsoSets = (column, value, least = 4) =>
  slip(`also sets ${column}`, ({ after }) => (after[column] = value), least);

/** A row that should not have been among them. */
export const strayRow = (column, value) =>
  slip(
    `a row of another ${column}`,
    ({ before, after }) => {
      if (after && (!before || before[column] === after[column])) after[column] = value;
      if (before) before[column] = value;
    },
    4,
  );

export const twice = slip(
  'a row entered twice',
  (row, { rows }) => {
    const other = rows.find((each) => each !== row && each.cause === 'step');
    row.after = { ...other.after, id: row.after.id };
  },
  4,
);

export const recentRow = (column) =>
  slip(`a recent ${column}`, ({ before }) => (before[column] = `${TODAY} 09:00:00+00`), 4);

/** Every row is wrong in the same way. */
export const allTimes = (column, factor) =>
  slip(`× ${factor} in every ${column}`, (_row, { rows }) => {
    for (const row of rows.filter(({ cause }) => cause === 'step')) times(column, factor).plant(row);
  });

export const noWhere = slip('no WHERE', (_row, { tables }) => (tables[0].every_row = true), 4);

export const contested = slip('a row that another write changes', ({ table, key }, { context }) => {
  context.overlaps = [{ write_id: 'WR-7', table, rows: 1, keys: [key] }];
});

export const farMoreRows = slip(
  'far more rows than ever',
  (_row, { context }) => (context.earlier = { writes: 12, most_rows: 4, largest: [] }),
  60,
);

/** The row turns out to have a great deal hanging from it. The finding should point at those rows. */
export const hugeCascade = (table, column) =>
  slip(`a large cascade to ${table}`, (row, { rows }) => {
    const added = Array.from({ length: 900 }, (_, index) => {
      const before = { id: String(9_000_000 + index), [column]: row.key.id };
      return { table, action: 'delete', cause: 'cascade', key: { id: before.id }, before, after: null };
    });
    rows.push(...added);
    return { pointsAt: added[0] };
  });
