import { LoaderCircle, ShieldCheck, ShieldQuestion, ShieldX } from 'lucide-react';
import type { ClaimState } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

export const CLAIM_STATES: Record<ClaimState, Required<Look>> = {
  checking: { label: 'Checking', tone: 'neutral', icon: LoaderCircle },
  verified: { label: 'Verified', tone: 'ok', icon: ShieldCheck },
  unverified: { label: 'Unverified', tone: 'warn', icon: ShieldQuestion },
  refuted: { label: 'Refuted', tone: 'bad', icon: ShieldX },
};
