import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

export interface ItemProps {
  id: string;
  /** Call it once the server has confirmed, with a word such as "Approved". The Inbox then moves on. */
  onDecided: (summary: string) => void;
}

export interface ItemView {
  label: string;
  icon: LucideIcon;
  /** The whole item, as a Review. If someone else has decided it, it says so in place of its buttons. */
  Detail: ComponentType<ItemProps>;
  /** What has come of deciding it, as inline text. For a kind whose decision is not the end. */
  Sequel?: ComponentType<{ id: string }>;
}
