import { createHash } from 'node:crypto';

/** Choices that follow from the seed and the name alone. */
export function diceFor(seed, name) {
  let throws = 0;
  const below = (bound) =>
    createHash('sha256').update(`${seed} ${name} ${throws++}`).digest().readUInt32BE() % bound;
  return {
    below,
    chance: (percent) => below(100) < percent,
    pick: (items) => items[below(items.length || 1)],
    /** One key of `{ key: weight }`. */
    weighted(weights) {
      const keys = Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key));
      return keys[below(keys.length)];
    },
  };
}
