import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ItemProps } from '#console/ui/review.tsx';

export interface ItemView {
  label: string;
  icon: LucideIcon;
  /** The whole item, as a Review. If someone else has decided it, it says so in place of its buttons. */
  Detail: ComponentType<Required<ItemProps>>;
  /** What has come of deciding it, as inline text. For a kind whose decision is not the end. */
  Sequel?: ComponentType<{ id: string }>;
}
