import type { Card } from '#generated/api.ts';
import { slotsOf, type Slot } from '#console/ui/slots.tsx';

/** Export one as `slot` from `cards/NAME.slot.tsx`, to add something below cards of any kind. */
export type CardSlot = Slot<'below', { card: Card }>;

export const CardSlots = slotsOf(
  import.meta.glob<CardSlot>('../cards/*.slot.tsx', { eager: true, import: 'slot' }),
);
