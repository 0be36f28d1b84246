import { Stamp } from 'lucide-react';
import { GateReview } from '#console/domain/gates/gate-review.tsx';
import { GateSequel } from '#console/domain/gates/gate-sequel.tsx';
import type { ItemViews } from './item-view.ts';

export const gateItems = {
  gate: { label: 'Gate', icon: Stamp, Detail: GateReview, Sequel: GateSequel },
} satisfies ItemViews;
