import { Ban, Check, Layers, Stamp } from 'lucide-react';
import type { PolicyEffect } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

/** The strictest first, which is the order in which they win. */
export const EFFECTS: Record<PolicyEffect, Required<Look> & { outcome: string }> = {
  deny: { label: 'Deny', tone: 'bad', icon: Ban, outcome: 'It would be refused' },
  gate: { label: 'Gate', tone: 'warn', icon: Stamp, outcome: 'It would wait at a gate' },
  hold: { label: 'Hold', tone: 'accent', icon: Layers, outcome: 'It would be held for a batch' },
  allow: { label: 'Allow', tone: 'ok', icon: Check, outcome: 'It would run at once' },
};
