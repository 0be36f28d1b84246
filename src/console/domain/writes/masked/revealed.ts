import { createContext } from 'react';

export interface Revealed {
  /** The true values that this person has revealed, by their handles. They go when the page does. */
  values: ReadonlyMap<string, string>;
  /** Notes that a handle is drawn, until the function that it gives is called. */
  draw: (handle: string) => () => void;
}

export const RevealedContext = createContext<Revealed>({ values: new Map(), draw: () => () => undefined });
