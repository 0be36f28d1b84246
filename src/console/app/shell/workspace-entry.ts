import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { SearchKind } from '#generated/api.ts';

export interface WorkspaceEntry {
  label: string;
  icon: LucideIcon;
  /** `g`, then this letter, goes there. */
  key: string;
  order: number;
  /** Search hits of this kind open at `/workspace/ID`. */
  finds?: SearchKind;
  count?: ComponentType;
}
