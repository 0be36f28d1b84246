import { setImmediate } from 'node:timers/promises';

const ITEMS_A_PART = 2000;

/** As `map`, but the server answers others, the kill switch among them, between parts of a long list. */
export async function mapInParts<Item, Mapped>(
  items: readonly Item[],
  map: (item: Item) => Mapped,
): Promise<Mapped[]> {
  const mapped: Mapped[] = [];
  for (const item of items) {
    if (mapped.push(map(item)) % ITEMS_A_PART === 0) await setImmediate();
  }
  return mapped;
}
