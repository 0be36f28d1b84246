import type { Case } from '#generated/api.ts';
import { slotsOf, type Slot } from '#console/ui/slots.tsx';

export interface CaseProps {
  theCase: Case;
}

/** Export one as `slot` from `panels/NAME.panel.tsx`. The case page has a script budget: keep dialogs lazy. */
export type CaseSlot = Slot<'actions' | 'header' | 'side', CaseProps>;

export const CaseSlots = slotsOf(
  import.meta.glob<CaseSlot>('./panels/*.panel.tsx', { eager: true, import: 'slot' }),
);
