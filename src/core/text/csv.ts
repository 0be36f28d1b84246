type Cell = string | number | boolean | null;

/** A spreadsheet runs text that starts like a formula, even in quotes. An apostrophe keeps it text. */
function toField(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  if (/^-\d+(?:\.\d+)?$/.test(cell)) return cell;
  const text = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/.test(cell) ? `'${cell}` : cell;
  return `"${text.replaceAll('"', '""')}"`;
}

/** With a byte-order mark, without which Excel would not read it as UTF-8. */
export function toCsv(rows: Cell[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(toField).join(',')}\r\n`).join('')}`;
}
