import { useState } from 'react';

interface Steady<Row> {
  rows: readonly Row[];
  /** Spread on the list's element. */
  pointerProps: { onPointerMove: () => void; onPointerLeave: () => void };
}

/**
 * Keeps a live list from moving under the pointer: while it is there, rows keep their places, even those that
 * have left, and new ones join at the end. A new `identity`, such as another filter, lets go.
 */
export function useSteadyRows<Row>(
  live: readonly Row[],
  keyOf: (row: Row, index: number) => string | number,
  identity = '',
): Steady<Row> {
  const [held, setHeld] = useState<{ rows: readonly Row[]; identity: string }>();
  const isHeld = held?.identity === identity;
  // A Map keeps a key where it was first set, and takes the value that was set last.
  const rows = isHeld
    ? [
        ...new Map(
          [held.rows, live].flatMap((list) => list.map((row, index) => [keyOf(row, index), row] as const)),
        ).values(),
      ]
    : live;
  return {
    rows,
    pointerProps: {
      onPointerMove: () =>
        isHeld && held.rows.length === rows.length ? undefined : setHeld({ rows, identity }),
      onPointerLeave: () => setHeld(undefined),
    },
  };
}
