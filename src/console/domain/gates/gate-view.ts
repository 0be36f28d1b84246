import type { ComponentType } from 'react';
import type { Gate } from '#generated/api.ts';

export interface GateView {
  /**
   * Draws every field of the packet but its title: what it leaves out would be approved unread. To load it late,
   * use React's own `lazy`, which holds the buttons back with it.
   */
  Packet: ComponentType<{ gate: Gate }>;
  /**
   * The packet opens with its own account of what will happen. The header then shrinks to leave it the first
   * screen, and the packet places the changes since an earlier gate itself.
   */
  ownsFirstScreen?: boolean;
  /** What the last approval does, after "Approve and". Derive it from the packet alone. */
  consequence: (gate: Gate) => string;
  /** What happened after the decision. Shown above the packet. */
  Outcome?: ComponentType<{ gate: Gate }>;
}
