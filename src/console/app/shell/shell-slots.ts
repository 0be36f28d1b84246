import { slotsOf, type Slot } from '#console/ui/slots.tsx';

/** Export one as `slot` from `slots/NAME.slot.tsx`. Every staff page loads these, so keep them light. */
export type ShellSlot = Slot<'banner' | 'topbar' | 'sidebar'>;

export const ShellSlots = slotsOf(
  import.meta.glob<ShellSlot>('./slots/*.slot.tsx', { eager: true, import: 'slot' }),
);
