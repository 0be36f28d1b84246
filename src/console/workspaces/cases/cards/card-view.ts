import type { ComponentType } from 'react';
import type { Card } from '#generated/api.ts';

export type CardOf<Kind extends Card['kind']> = Extract<Card, { kind: Kind }>;

export interface CardView<Shown = Card> {
  /** The choice of the stream's filter that shows this kind. Several kinds may share one. */
  filter: string;
  /** What the author did, to follow their name: "asked a question". */
  verb: string | ((card: Shown) => string);
  Body: ComponentType<{ card: Shown }>;
}

/** List each in `stream/card-views.tsx`. The case page has a script budget: keep heavy bodies lazy. */
export type CardViews = { [Kind in Card['kind']]?: CardView<CardOf<Kind>> };
