// Who decides: gates.
import type { Feature } from '#server/platform/feature.ts';
import { feature as gates } from './gates/feature.ts';

export const approval: Feature[] = [gates];

export { expireGate } from './gates/expiry.ts';
export { DEFAULT_LIFETIME_S, openGate, reviseGate, type GateRequest } from './gates/open-gate.ts';
export { everyGate, keyedGates, readGate } from './gates/queries.ts';
