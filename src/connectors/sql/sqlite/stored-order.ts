// Through an index on a masked column, rows would come in its order, and so would the work of LIMIT and of triggers.
import { Refused } from '#connectors/result.ts';
import { hasMaskedIndex, type Catalog, type Table } from '../catalog.ts';
import { storedInMaskedOrder } from '../refusals.ts';
import { searchedBy } from './grammar.ts';

const refuse = (reason: string): Refused => new Refused('unsupported', reason);

/** What must follow a table's name, so that it is searched in the order in which it is stored. */
export function hintFor(table: Table): string {
  const obstacle = storedInMaskedOrder(table);
  if (obstacle) throw refuse(obstacle);
  return hasMaskedIndex(table) ? ' NOT INDEXED' : '';
}

export async function inStoredOrder(text: string, catalog: Catalog): Promise<string> {
  if (!catalog.tables.some(hasMaskedIndex)) return text;
  const searched = await searchedBy(text, catalog);
  for (const { table, end, isHinted } of searched.sort((a, b) => b.end - a.end)) {
    if (table.view && (await inStoredOrder(table.view, catalog)) !== table.view)
      throw refuse(`The view ${table.name} may use an index on a masked column. Read its tables instead.`);
    const hint = hintFor(table);
    if (hint && isHinted)
      throw refuse(`${table.name} has an index on a masked column, so leave the choice of index out.`);
    text = text.slice(0, end) + hint + text.slice(end);
  }
  return text;
}
